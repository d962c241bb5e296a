ALTER TABLE marks ADD beside text CHECK (beside IN ('keep', 'reject', 'supports', 'contradicts'));

-- Everything asked so far has been a column of the matrix, and stays one.
ALTER TABLE hypotheses
  ADD state text NOT NULL DEFAULT 'active' CHECK (state IN ('question', 'active', 'archived')),
  ADD position integer NOT NULL DEFAULT 0,
  ADD rewording_id uuid;
CREATE INDEX ON hypotheses (case_id, state);

-- A request that makes a case has no case to look its key up in.
CREATE INDEX ON idempotency_keys (user_id, key_hash);
