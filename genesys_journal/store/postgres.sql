-- What the schema has besides the eventsourcing library's table, stored_events.

CREATE TABLE campaigns (name text PRIMARY KEY, format integer NOT NULL);

CREATE TABLE stored_snapshots (
    originator_id text, originator_version bigint, topic text, state bytea NOT NULL,
    PRIMARY KEY (originator_id, originator_version)
);

CREATE FUNCTION append_only() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    RAISE integrity_constraint_violation USING MESSAGE = 'the journal is append-only';
END $$;
CREATE TRIGGER no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON stored_events
    FOR EACH STATEMENT EXECUTE FUNCTION append_only();
CREATE TRIGGER no_change BEFORE UPDATE OF name OR DELETE OR TRUNCATE ON campaigns
    FOR EACH STATEMENT EXECUTE FUNCTION append_only();

-- A plan made while the table was empty would read all of it for each row of a long file.
CREATE FUNCTION only_the_next() RETURNS trigger LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off AS $$
DECLARE
    latest bigint := (
        SELECT originator_version FROM genesys_journal.stored_events WHERE originator_id = NEW.originator_id
        ORDER BY originator_version DESC LIMIT 1);
BEGIN
    IF NEW.originator_version IS DISTINCT FROM 1 + coalesce(latest, 0) OR NEW.topic IS NULL OR NEW.state IS NULL
        OR latest IS NULL AND NOT EXISTS (SELECT FROM genesys_journal.campaigns WHERE name = NEW.originator_id)
    THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'the journal is append-only: not the next position';
    END IF;
    RETURN NEW;
END $$;
CREATE TRIGGER only_the_next BEFORE INSERT ON stored_events
    FOR EACH ROW EXECUTE FUNCTION only_the_next();
