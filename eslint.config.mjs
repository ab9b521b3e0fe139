import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** What each folder of src/ may import besides itself. docs/architecture.md explains the layers. */
const layers = {
  protocol: [],
  weighing: ['protocol'],
  facts: ['protocol'],
  languages: ['facts', 'protocol'],
  frameworks: ['facts', 'protocol'],
  report: ['languages', 'protocol'],
  model: ['protocol'],
  running: ['protocol'],
  codebase: ['frameworks', 'languages', 'facts', 'protocol'],
  ranking: ['report', 'codebase', 'frameworks', 'languages', 'facts', 'protocol'],
  investigation: ['weighing', 'ranking', 'model', 'report', 'codebase', 'languages', 'facts', 'protocol'],
  repair: ['running', 'codebase', 'languages', 'facts', 'model', 'protocol'],
  engine: [
    'investigation',
    'repair',
    'running',
    'ranking',
    'model',
    'report',
    'codebase',
    'languages',
    'facts',
    'protocol',
  ],
  export: ['weighing', 'protocol'],
  extension: ['export', 'weighing', 'languages', 'protocol'],
  webview: ['export', 'weighing', 'protocol'],
  cli: ['engine', 'export', 'protocol'],
};

const layerRules = Object.entries(layers).map(([layer, allowed]) => {
  const forbidden = [...Object.keys(layers), 'bench', 'test'].filter((name) => ![layer, ...allowed].includes(name));
  return {
    files: [`src/${layer}/**`],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          paths: layer === 'extension' ? [] : ['vscode'],
          patterns: [
            {
              regex: `^(\\.\\./)+(${forbidden.join('|')})/`,
              message: `${layer}/ may import only: ${allowed.join(', ') || 'itself'}.`,
            },
          ],
        },
      ],
    },
  };
});

export default typescript.config(
  { ignores: ['dist', '.cache', '.vscode-test'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      // An indexed method's fields are getters, which a spread would drop.
      '@typescript-eslint/no-misused-spread': ['error', { allow: ['string'] }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  layerRules,
);
