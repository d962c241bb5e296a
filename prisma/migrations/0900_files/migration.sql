-- Originals that have moved from blob_chunks to an S3-compatible store.
CREATE TABLE stored_files (
  workspace_id uuid NOT NULL DEFAULT current_workspace(),
  case_id uuid NOT NULL,
  document_id text NOT NULL,
  object_key uuid NOT NULL,
  PRIMARY KEY (case_id, document_id)
);
CALL protect_case_table('stored_files', 'SELECT, INSERT, DELETE');

-- Objects to delete from the store.
CREATE TABLE object_trash (
  object_key uuid NOT NULL,
  due_at timestamptz(3) NOT NULL DEFAULT now(),
  workspace_id uuid NOT NULL,
  PRIMARY KEY (object_key, due_at)
);
CALL protect_table('object_trash', 'SELECT, INSERT, DELETE',
  'current_workspace() IS NULL OR workspace_id = current_workspace()');

-- A trigger, so that erasure and the deletion of a case or workspace all reach the store.
CREATE FUNCTION trash_object() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO object_trash (object_key, workspace_id) VALUES (OLD.object_key, OLD.workspace_id);
  RETURN NULL;
END $$;
CREATE TRIGGER trash_object AFTER DELETE ON stored_files FOR EACH ROW EXECUTE FUNCTION trash_object();
