-- Drops the vault with all its history. The flow never runs this file; ./run vault --replace does.
-- Nothing is dropped with CASCADE, so a view of somebody else's on these tables stops the script instead of vanishing.
DO $$
BEGIN
    PERFORM set_config('lock_timeout', '2min', true);
    -- A name that is not in this schema must not be found in the next one on the search path.
    PERFORM set_config('search_path', quote_ident(current_schema()), true);
    DROP ROUTINE IF EXISTS document_at, vault_begin_run, vault_screen_page, vault_finish_page, vault_fail_run,
        vault_running, vault_repeat_later_events, vault_complete_document, vault_complete_image,
        vault_read_line, vault_check_image, vault_read_image, vault_read_time;
    DROP VIEW IF EXISTS document_current, document_history;
    DROP TABLE IF EXISTS sat_document_status, sat_document_details, sat_document_zaak_effectivity, link_document_zaak,
        hub_zaak, hub_document, stg_filenet_docs_errors, stg_filenet_docs, stg_filenet_inbox, etl_job_audit;
END $$;
