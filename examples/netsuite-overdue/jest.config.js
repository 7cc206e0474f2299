const preset = require("@oracle/suitecloud-unit-testing/jest-configuration/SuiteCloudJestConfiguration");

module.exports = {
  ...preset.build({ projectFolder: "src", projectType: preset.ProjectType.ACP }),
  setupFilesAfterEnv: ["<rootDir>/jest.setup.js"],
};
