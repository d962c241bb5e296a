-- Every run so far was made by the first engine.
ALTER TABLE runs ADD engine_version integer NOT NULL DEFAULT 1;
