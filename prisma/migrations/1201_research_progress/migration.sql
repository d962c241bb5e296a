ALTER TABLE researches ADD COLUMN progress json, ADD COLUMN credits double precision NOT NULL DEFAULT 0;
ALTER TABLE hypotheses ADD COLUMN proposed_by_model boolean NOT NULL DEFAULT false;
