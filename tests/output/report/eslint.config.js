// Paths are from the top of the project, where scripts/lint-page.sh runs ESLint.
import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error', 'no-shadow': 'error', 'no-eval': 'error' } },
  {
    files: ['arena/**/*.js', 'sdk/**/*.js'],
    languageOptions: { sourceType: 'script' },
    rules: {
      // These files become one script. tsc sees them together, and finds undefined names.
      'no-undef': 'off',
      'no-unused-vars': ['error', { vars: 'local' }],
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
          property,
          message: 'Text stays text.',
        })),
      ],
    },
  },
  { files: ['tests/output/report/**/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
