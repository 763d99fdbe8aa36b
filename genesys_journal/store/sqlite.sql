-- What a journal file has besides the eventsourcing library's table, stored_events.

CREATE TABLE stored_snapshots (
    originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB,
    PRIMARY KEY (originator_id, originator_version)
) WITHOUT ROWID;

CREATE TRIGGER no_update BEFORE UPDATE ON stored_events
BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;

CREATE TRIGGER no_delete BEFORE DELETE ON stored_events
BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;

-- This one also stops INSERT OR REPLACE, which deletes without firing the trigger above.
CREATE TRIGGER only_the_next BEFORE INSERT ON stored_events
WHEN NEW.originator_version IS NOT 1 + (
        SELECT coalesce(max(originator_version), 0) FROM stored_events WHERE originator_id = NEW.originator_id)
    OR EXISTS (SELECT 1 FROM stored_events WHERE rowid = NEW.rowid)
BEGIN SELECT RAISE(ABORT, 'the journal is append-only: not the next position'); END;
