CREATE TABLE saved_searches (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  id uuid PRIMARY KEY,
  author_id uuid NOT NULL,
  name text NOT NULL,
  q text NOT NULL,
  sort text NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  UNIQUE (case_id, name)
);
CALL protect_case_table('saved_searches', 'SELECT, INSERT, DELETE');
