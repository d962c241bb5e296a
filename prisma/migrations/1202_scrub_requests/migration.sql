-- Each transaction that erased a document or deleted a case, until the database's files have been rewritten.
CREATE TABLE setup.scrub_requests (
  transaction_id xid8 PRIMARY KEY DEFAULT pg_current_xact_id(),
  requested_at timestamptz NOT NULL DEFAULT now()
);

CREATE FUNCTION request_scrub() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  INSERT INTO setup.scrub_requests DEFAULT VALUES ON CONFLICT DO NOTHING;
  RETURN NULL;
END $$;
CREATE TRIGGER request_scrub AFTER UPDATE OF status ON documents
  FOR EACH ROW WHEN (NEW.status = 'erased') EXECUTE FUNCTION request_scrub();
CREATE TRIGGER request_scrub AFTER DELETE ON cases FOR EACH ROW EXECUTE FUNCTION request_scrub();
CREATE TRIGGER request_scrub AFTER DELETE ON workspaces FOR EACH ROW EXECUTE FUNCTION request_scrub();

-- What an earlier release erased is still in the files.
INSERT INTO setup.scrub_requests (requested_at) SELECT now() WHERE EXISTS (SELECT FROM users);
