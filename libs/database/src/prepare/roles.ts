import { randomBytes } from 'node:crypto';
import { type Client, escapeIdentifier, escapeLiteral } from 'pg';

export interface Role {
  name: string;
  database: string;
  url: string;
}

/** Postgres cuts names at 63 bytes, and `_queue` takes six. */
const longestDatabaseNameBytes = 57;

/** Roles belong to the whole server, so each database has its own pair, named after it. */
export async function prepareRoles(owner: Client, ownerUrl: string): Promise<{ app: Role; queue: Role }> {
  const database = await ownedDatabaseName(owner);
  await owner.query('CREATE TABLE IF NOT EXISTS setup.roles (name text PRIMARY KEY, password text NOT NULL)');
  // Whoever may connect may also LISTEN to live updates.
  await owner.query(`REVOKE ALL ON DATABASE ${escapeIdentifier(database)} FROM PUBLIC`);
  const app = await prepareRole(owner, ownerUrl, database, `${database}_app`);
  // Release 0.1.0 set it, and a role outlives an upgrade.
  await owner.query(`ALTER ROLE ${escapeIdentifier(app.name)} RESET enable_seqscan`);
  const queue = await prepareRole(owner, ownerUrl, database, `${database}_queue`);
  return { app, queue };
}

async function ownedDatabaseName(owner: Client): Promise<string> {
  const { rows } = await owner.query<{ name: string; owned: boolean }>(
    `SELECT datname AS name, pg_has_role(datdba, 'USAGE') AS owned
     FROM pg_database WHERE datname = current_database()`,
  );
  const { name, owned } = rows[0];
  if (!owned) throw new Error(`The user must own the database "${name}".`);
  if (Buffer.byteLength(name) > longestDatabaseNameBytes) {
    throw new Error(`The database's name must be at most ${longestDatabaseNameBytes} bytes long.`);
  }
  return name;
}

async function prepareRole(owner: Client, ownerUrl: string, database: string, name: string): Promise<Role> {
  const password = await storedPassword(owner, name);
  const role = escapeIdentifier(name);
  // The password is set each time: a restored dump brings the stored one, but not the role.
  const verb = (await unprivilegedRoleExists(owner, name)) ? 'ALTER' : 'CREATE';
  await owner.query(`${verb} ROLE ${role} LOGIN PASSWORD ${escapeLiteral(password)}`);
  // Compiling costs more than any of our short queries takes.
  await owner.query(`ALTER ROLE ${role} SET jit = off`);
  await owner.query(`GRANT CONNECT ON DATABASE ${escapeIdentifier(database)} TO ${role}`);
  return { name, database, url: urlAs(ownerUrl, database, name, password) };
}

async function storedPassword(owner: Client, name: string): Promise<string> {
  const { rows } = await owner.query<{ password: string }>(
    `INSERT INTO setup.roles VALUES ($1, $2)
     ON CONFLICT (name) DO UPDATE SET name = excluded.name RETURNING password`,
    [name, randomBytes(24).toString('hex')],
  );
  return rows[0].password;
}

async function unprivilegedRoleExists(owner: Client, name: string): Promise<boolean> {
  const { rows } = await owner.query<{ privileged: boolean }>(
    `SELECT rolsuper OR rolbypassrls OR rolcreaterole OR rolreplication
            OR EXISTS (SELECT FROM pg_auth_members WHERE member = pg_roles.oid) AS privileged
     FROM pg_roles WHERE rolname = $1`,
    [name],
  );
  if (rows[0]?.privileged) {
    throw new Error(
      `The role "${name}" could bypass row-level security. Take away its SUPERUSER, BYPASSRLS, ` +
        'CREATEROLE and REPLICATION attributes and its memberships.',
    );
  }
  return rows.length > 0;
}

function urlAs(ownerUrl: string, database: string, user: string, password: string): string {
  const url = new URL(ownerUrl);
  // Left out, the database would default to the new user's name.
  if (url.pathname.length <= 1) url.pathname = `/${database}`;
  // Parameters outrank the part before the host, and a socket's URL has no such part.
  url.username = '';
  url.password = '';
  url.searchParams.set('user', user);
  url.searchParams.set('password', password);
  return url.href;
}
