-- The processors would refuse a customer or account change that refers to nothing, but only here is its line known.

CREATE FUNCTION tpcdi_check_references() RETURNS void LANGUAGE sql AS $$
    WITH broker AS (
        SELECT BrokerID FROM DimBroker UNION ALL SELECT BrokerID FROM tpcdi_broker_change
    ), customer AS (
        SELECT CustomerID FROM DimCustomer UNION ALL SELECT CustomerID FROM tpcdi_stage_customer
    ), action AS (
        SELECT source_line, CustomerID, AccountID, BrokerID,
               bool_or(action_type = 'NEW') OVER (PARTITION BY CustomerID ORDER BY position) AS customer_exists,
               bool_or(action_type IN ('NEW', 'ADDACCT')) OVER (PARTITION BY AccountID ORDER BY position) AS account_exists
        FROM tpcdi_action
    ), dangling (file, line, id, target) AS (
        SELECT 'CustomerMgmt.xml', source_line, CustomerID, 'DimCustomer at that time' FROM action WHERE NOT customer_exists
        UNION ALL
        SELECT 'CustomerMgmt.xml', source_line, AccountID, 'DimAccount at that time' FROM action
        WHERE AccountID IS NOT NULL AND NOT account_exists
        UNION ALL
        SELECT 'CustomerMgmt.xml', source_line, BrokerID, 'DimBroker' FROM action a
        WHERE BrokerID IS NOT NULL AND NOT EXISTS (SELECT FROM broker b WHERE b.BrokerID = a.BrokerID)
        UNION ALL
        SELECT 'Account.txt', source_line, BrokerID, 'DimBroker' FROM tpcdi_stage_account a
        WHERE NOT EXISTS (SELECT FROM broker b WHERE b.BrokerID = a.BrokerID)
        UNION ALL
        SELECT 'Account.txt', source_line, CustomerID, 'DimCustomer' FROM tpcdi_stage_account a
        WHERE NOT EXISTS (SELECT FROM customer c WHERE c.CustomerID = a.CustomerID)
    )
    SELECT tpcdi_unknown(file, line, id, target) FROM (SELECT * FROM dangling ORDER BY line LIMIT 1) earliest;
$$;
