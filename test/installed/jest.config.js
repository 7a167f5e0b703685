import browser from '../browser/jest.config.js';

export default { ...browser, displayName: 'installed', roots: ['test/installed'], testTimeout: 900_000 };
