-- The audit: always 258 rows under 169 test names. The result is OK, Failed, or Missing where a check lacks a message,
-- an Audit row or any row to look at. Each subject runs as a query of its own, which frees its memory for the next.
CREATE FUNCTION tpcdi_audit() RETURNS TABLE (test text, batch integer, result text, description text)
LANGUAGE plpgsql STABLE SET jit = off SET work_mem = '128MB' SET enable_nestloop = off SET enable_mergejoin = off AS $$
DECLARE
    subject text;
BEGIN
    FOREACH subject IN ARRAY ARRAY[
        'Audit table', 'DImessages', 'DimBroker', 'DimAccount', 'DimCustomer', 'DimSecurity', 'DimCompany', 'Prospect',
        'FactWatches', 'DimTrade', 'Financial', 'FactMarketHistory', 'FactHoldings', 'FactCashBalances', 'Batch',
        'Data visibility']
    LOOP
        RETURN QUERY EXECUTE format(
            $q$ SELECT $1 || ' ' || name, batch,
                       CASE ok WHEN true THEN 'OK' WHEN false THEN 'Failed' ELSE 'Missing' END, description
                FROM tpcdi_audit_%s ORDER BY name COLLATE "C", batch $q$, replace(subject, ' ', '_'))
        USING subject;
    END LOOP;
END
$$;
