import { readSettings } from './settings';

it('listens on loopback by default, and takes an empty value as unset', () => {
  expect(readSettings({ HOST: '', PORT: ' ', DATABASE_URL: '' })).toMatchObject({
    HOST: '127.0.0.1',
    PORT: 4650,
    DATABASE_URL: undefined,
  });
});

it.each(['eighty', '-1', '65536', '80.5'])('refuses port %s', (PORT) => {
  expect(() => readSettings({ PORT })).toThrow('PORT: must be a whole number from 0 to 65535');
});

it.each(['postgresql://me:secret@db:5433/trails?sslmode=require', 'postgres:///trails?host=/run/postgresql'])(
  'accepts %s',
  (DATABASE_URL) => {
    expect(readSettings({ DATABASE_URL }).DATABASE_URL).toBe(DATABASE_URL);
  },
);

it('names every wrong setting and repeats no value', () => {
  const read = () => readSettings({ DATABASE_URL: 'mysql://me:secret@db/x', LOG_LEVEL: 'loud' });
  expect(read).toThrow(/DATABASE_URL: must be a postgres:\/\/ URL\n.*LOG_LEVEL: must be debug/s);
  expect(read).not.toThrow(/secret/);
});
