-- Ids hold no evidence text, so erasure leaves these rows be: they are inert without their fragment.
CREATE TABLE readings (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  fragment_id text NOT NULL,
  PRIMARY KEY (case_id, fragment_id)
);
CALL protect_case_table('readings', 'SELECT, INSERT');
