CREATE TABLE casebook_entries (
  id uuid PRIMARY KEY,
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  author_id uuid NOT NULL REFERENCES users,
  editor_ids uuid[] NOT NULL,
  fragment_id text NOT NULL,
  quote text,
  note text NOT NULL DEFAULT '',
  tags text[] NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now()
);
CREATE INDEX ON casebook_entries (case_id, fragment_id);
CALL protect_case_table(
  'casebook_entries', 'SELECT, INSERT, UPDATE (editor_ids, fragment_id, quote, note, tags), DELETE'
);
