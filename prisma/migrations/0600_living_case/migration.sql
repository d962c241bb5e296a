ALTER TABLE documents
  ADD toggled_in integer[] NOT NULL DEFAULT '{}',
  ADD parent_ids text[] NOT NULL DEFAULT '{}',
  ADD direct boolean NOT NULL DEFAULT true,
  ADD depth integer NOT NULL DEFAULT 0,
  ADD allowance_bytes double precision,
  ADD has_original boolean NOT NULL DEFAULT true,
  ADD details json,
  ADD provenance json,
  ADD pages_read integer,
  ADD page_count integer;

CREATE TABLE graph_edits (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  added_in integer NOT NULL,
  removed_in integer,
  typed json,
  prepared json,
  author_id uuid NOT NULL REFERENCES users,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  PRIMARY KEY (case_id, added_in)
);
CALL protect_case_table('graph_edits', 'SELECT, INSERT, UPDATE');
