CREATE TABLE event_notes (
  id uuid PRIMARY KEY,
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  fragment_id text,
  found jsonb,
  happened jsonb,
  text text,
  is_pinned boolean NOT NULL,
  is_dismissed boolean NOT NULL,
  editor_id uuid NOT NULL REFERENCES users,
  edited_at timestamptz(3) NOT NULL DEFAULT now(),
  CHECK (CASE WHEN found IS NULL THEN happened IS NOT NULL AND text IS NOT NULL ELSE fragment_id IS NOT NULL END)
);
CREATE INDEX ON event_notes (case_id, id);
CALL protect_case_table('event_notes', 'SELECT, INSERT, UPDATE, DELETE');
