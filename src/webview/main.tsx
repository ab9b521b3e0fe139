import '@vscode/codicons/dist/codicon.css';
import { render } from 'preact';
import { App } from './app';
import './styles/base.css';
import './styles/parts.css';
import './styles/lists.css';
import './styles/chains.css';

render(<App />, document.body);
