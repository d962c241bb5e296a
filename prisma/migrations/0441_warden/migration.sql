-- Permanent and signed. A record outlives its case, and the other columns only repeat `body` for filters.
CREATE TABLE warden_records (
  id uuid PRIMARY KEY,
  workspace_id uuid NOT NULL DEFAULT current_workspace() REFERENCES workspaces ON DELETE CASCADE,
  number integer NOT NULL,
  case_ids uuid[] NOT NULL,
  person_ids uuid[] NOT NULL,
  verdict text,
  reverts boolean NOT NULL,
  drill boolean NOT NULL,
  created_at timestamptz(3) NOT NULL,
  body json NOT NULL,
  key_id text NOT NULL,
  signature text NOT NULL,
  UNIQUE (workspace_id, number)
);
CALL protect_table('warden_records', 'SELECT, INSERT');

CREATE TABLE sign_offs (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  record_id uuid NOT NULL REFERENCES warden_records ON DELETE CASCADE,
  reviewer_id uuid NOT NULL,
  note text NOT NULL,
  created_at timestamptz(3) NOT NULL,
  key_id text NOT NULL,
  signature text NOT NULL,
  PRIMARY KEY (record_id, reviewer_id)
);
CALL protect_table('sign_offs', 'SELECT, INSERT');

-- Rows that a sweep took out of `deposits`, as it found them.
CREATE TABLE set_aside_deposits (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  record_id uuid NOT NULL,
  deposit_id bigint NOT NULL,
  deposit json NOT NULL,
  PRIMARY KEY (case_id, record_id, deposit_id)
);
CALL protect_case_table('set_aside_deposits', 'SELECT, INSERT');

-- `key` names the matter, so that it is announced once however many processes notice it.
CREATE TABLE notices (
  id uuid PRIMARY KEY,
  workspace_id uuid NOT NULL DEFAULT current_workspace() REFERENCES workspaces ON DELETE CASCADE,
  key text NOT NULL,
  kind text NOT NULL,
  text text NOT NULL,
  record_id uuid,
  read_by uuid[] NOT NULL DEFAULT '{}',
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  UNIQUE (workspace_id, key)
);
CREATE INDEX ON notices (workspace_id, id);
CALL protect_table('notices', 'SELECT, INSERT, UPDATE (read_by)');

CREATE TABLE webhooks (
  workspace_id uuid PRIMARY KEY DEFAULT current_workspace() REFERENCES workspaces ON DELETE CASCADE,
  url text NOT NULL,
  secret text NOT NULL,
  last_attempt_at timestamptz(3),
  last_failure text
);
CALL protect_table('webhooks', 'SELECT, INSERT, UPDATE, DELETE');

-- Rows hold ids only. The sender reads them across tenants, before it knows whose they are.
CREATE TABLE webhook_deliveries (
  notice_id uuid PRIMARY KEY REFERENCES notices ON DELETE CASCADE,
  workspace_id uuid NOT NULL DEFAULT current_workspace() REFERENCES webhooks ON DELETE CASCADE,
  attempts integer NOT NULL DEFAULT 0,
  due_at timestamptz(3) NOT NULL DEFAULT now()
);
CALL protect_table('webhook_deliveries', 'SELECT, INSERT, UPDATE, DELETE',
  'current_workspace() IS NULL OR workspace_id = current_workspace()');

-- A drill belongs to the real case. Its copy and its accounts are gone once it has ended.
CREATE TABLE drills (
  id uuid PRIMARY KEY,
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  copy_id uuid NOT NULL UNIQUE,
  account_ids uuid[] NOT NULL,
  hypothesis_id uuid NOT NULL,
  status text NOT NULL DEFAULT 'running' CHECK (status IN ('running', 'passed', 'failed')),
  failure text,
  steps json NOT NULL DEFAULT '[]',
  created_at timestamptz(3) NOT NULL DEFAULT now()
);
CREATE INDEX ON drills (case_id, id);
CREATE UNIQUE INDEX ON drills (workspace_id) WHERE status = 'running';
CALL protect_case_table('drills', 'SELECT, INSERT, UPDATE');
