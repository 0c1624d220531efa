-- The state of the run, and what every step relies on.

-- One row.
CREATE TABLE tpcdi_run (
    run_id text NOT NULL,
    started_at timestamp NOT NULL,
    batch integer NOT NULL,
    batch_date date,
    -- Batch 1 looks a dimension up as of each event's own day, and this is null. Later batches use the current version.
    lookup_date date,
    source_rows bigint,
    failed boolean NOT NULL DEFAULT false
);

CREATE TABLE tpcdi_finished_step (
    batch integer,
    step text,
    seconds numeric NOT NULL DEFAULT 0,
    PRIMARY KEY (batch, step)
);

CREATE FUNCTION tpcdi_now() RETURNS timestamp LANGUAGE sql
RETURN clock_timestamp() AT TIME ZONE 'UTC';

CREATE FUNCTION tpcdi_batch() RETURNS integer LANGUAGE sql STABLE
RETURN (SELECT batch FROM tpcdi_run);

CREATE FUNCTION tpcdi_lookup_date() RETURNS date LANGUAGE sql STABLE
RETURN (SELECT lookup_date FROM tpcdi_run);

-- Whether a version is the one in force on a day.
CREATE FUNCTION tpcdi_covers(effective date, ended date, day date) RETURNS boolean LANGUAGE sql IMMUTABLE
RETURN day >= effective AND day < ended;

CREATE FUNCTION tpcdi_log(source text, message text, kind text, data text) RETURNS void LANGUAGE sql AS $$
    INSERT INTO DImessages VALUES (tpcdi_now(), tpcdi_batch(), source, message, kind, data)
$$;

-- Stops the load at a source line whose value refers to nothing. It stands last in a coalesce, after the lookup.
CREATE FUNCTION tpcdi_unknown(file text, line bigint, value anyelement, target text) RETURNS text
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RAISE EXCEPTION 'Batch%/%: Line %: [%] is not in %', tpcdi_batch(), regexp_replace(file, '.*/', ''), line, value, target;
END $$;

-- Stops a run that has failed elsewhere, or whose tables another run has replaced.
CREATE FUNCTION tpcdi_check_run(this_run text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM tpcdi_run WHERE run_id = this_run AND NOT failed) THEN
        RAISE EXCEPTION 'This run has already failed, or another run has replaced its tables';
    END IF;
END $$;

-- Runs the function tpcdi_<step> once in the current batch, however often NiFi asks after a crash.
-- The settings suit large joins that run once: room to hash and sort, hash joins, no compiling, and quick statistics.
CREATE PROCEDURE tpcdi_once(this_run text, step_name text) LANGUAGE plpgsql
SET work_mem = '256MB' SET enable_mergejoin = off SET jit = off SET default_statistics_target = 10
SET lock_timeout = '2min' AS $$
BEGIN
    PERFORM tpcdi_check_run(this_run);
    INSERT INTO tpcdi_finished_step (batch, step) VALUES (tpcdi_batch(), step_name) ON CONFLICT DO NOTHING;
    IF FOUND THEN
        EXECUTE format('SELECT %I()', 'tpcdi_' || step_name);
        UPDATE tpcdi_finished_step SET seconds = extract(epoch FROM clock_timestamp() - statement_timestamp())
        WHERE batch = tpcdi_batch() AND step = step_name;
    END IF;
END $$;

-- Marks the warehouse as incomplete, for those who read it without having seen the run.
CREATE PROCEDURE tpcdi_record_failure(failed_run text, cause text) LANGUAGE plpgsql AS $$
BEGIN
    UPDATE tpcdi_run SET failed = true WHERE run_id = failed_run AND NOT failed;
    IF FOUND THEN
        PERFORM tpcdi_log('Load', 'The run failed', 'Failure', left(cause, 100));
    END IF;
END $$;
