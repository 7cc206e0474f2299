beforeEach(() => {
  jest.resetAllMocks();
  global.log = { debug: jest.fn(), audit: jest.fn(), error: jest.fn(), emergency: jest.fn() };
});
