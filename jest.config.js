module.exports = {
  roots: ['<rootDir>'],
  testMatch: ['**/*.spec.ts'],
  modulePathIgnorePatterns: ['<rootDir>/dist'],
  transform: { '^.+\\.(ts|m?js)$': '@swc/jest' },
  transformIgnorePatterns: ['/node_modules/(?!(@nestjs|openid-client|oauth4webapi|jose)/)'],
  moduleNameMapper: {
    '^@trails/features/(.*)$': '<rootDir>/libs/features/src/$1',
    '^@trails/([a-z]+)$': '<rootDir>/libs/$1/src/index.ts',
  },
};
