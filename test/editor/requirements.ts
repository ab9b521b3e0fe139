import { findProgram } from '../support/programs';

const codeServer = findProgram('code-server');
const browser = findProgram('chromium', 'chromium-browser', 'google-chrome');

export const programs = { codeServer: codeServer!, browser: browser! };

export const editorRequirements = [
  { present: codeServer, otherwise: 'Put code-server on PATH: "micromamba install -c conda-forge code-server".' },
  { present: browser, otherwise: 'Put Chromium on PATH: "apt-get install chromium".' },
];
