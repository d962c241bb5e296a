CREATE TABLE comments (
  id uuid PRIMARY KEY,
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  author_id uuid NOT NULL REFERENCES users,
  fragment_id text,
  run_id uuid REFERENCES runs ON DELETE CASCADE,
  corridor integer,
  rests_on text[] NOT NULL,
  text text NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  CHECK ((fragment_id IS NULL) = (run_id IS NOT NULL AND corridor IS NOT NULL))
);
CREATE INDEX ON comments (case_id, id);
CREATE INDEX ON comments (run_id);
CALL protect_case_table('comments', 'SELECT, INSERT, UPDATE (text), DELETE');

-- Sockets renew their rows, so nothing is lost when a crash empties the table.
CREATE UNLOGGED TABLE presences (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  socket_id text NOT NULL,
  user_id uuid NOT NULL,
  seen_at timestamptz(3) NOT NULL,
  PRIMARY KEY (case_id, socket_id)
);
CALL protect_case_table('presences', 'SELECT, INSERT, UPDATE, DELETE');

CREATE TABLE idempotency_keys (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  user_id uuid NOT NULL,
  key_hash text NOT NULL,
  fingerprint text NOT NULL,
  made_ids text[] NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  PRIMARY KEY (case_id, user_id, key_hash)
);
CREATE INDEX ON idempotency_keys (case_id, created_at);
CALL protect_case_table('idempotency_keys', 'SELECT, INSERT, DELETE');

ALTER TABLE outbox_jobs
  ADD released boolean NOT NULL DEFAULT false,
  ADD waiting boolean NOT NULL DEFAULT false;
CREATE INDEX ON outbox_jobs (workspace_id, released, name, id);

-- Lets a workspace's oldest held jobs into one queue, as far as its quota has room, and returns them.
-- `names` are the queue's jobs, and `share` is the part of the quota that the queue gets.
CREATE FUNCTION release_jobs(workspace uuid, names text[], share float8) RETURNS SETOF outbox_jobs
LANGUAGE plpgsql AS $$
DECLARE
  room integer;
BEGIN
  -- A release that a crash forgets is simply made again, so the commit need not wait for the disk.
  PERFORM set_config('synchronous_commit', 'off', true);
  PERFORM pg_advisory_xact_lock(hashtextextended('jobs' || workspace, 0));
  SELECT greatest(ceil(concurrent_jobs * share), least(concurrent_jobs, 2)) - (
    -- Jobs that wait for others give up their place, but only so many: each of them polls.
    SELECT count(*) - least(count(*) FILTER (WHERE waiting), 50)
    FROM outbox_jobs WHERE workspace_id = workspace AND released AND name = ANY (names)
  ) INTO room FROM workspaces WHERE id = workspace;
  RETURN QUERY UPDATE outbox_jobs SET released = true WHERE id = ANY (ARRAY(
    SELECT oldest.id FROM unnest(names) AS kind, LATERAL (
      SELECT id FROM outbox_jobs WHERE workspace_id = workspace AND NOT released AND name = kind
      ORDER BY id LIMIT greatest(room, 0)
    ) oldest ORDER BY oldest.id LIMIT greatest(room, 0)
  )) RETURNING *;
END $$;
