-- DimCustomer, from CustomerMgmt.xml in batch 1 and Customer.txt later.

CREATE FUNCTION tpcdi_phone(country text, area text, number text, extension text) RETURNS text LANGUAGE sql IMMUTABLE
RETURN coalesce(coalesce('+' || country || ' ', '') || '(' || area || ') ', '') || number || coalesce(extension, '');

-- The actions in the order in which they happened, each with the list of its empty fields.
CREATE VIEW tpcdi_action AS
SELECT *, dense_rank() OVER (ORDER BY action_time, action_number) AS position,
       coalesce(string_to_array(cleared_fields, ','), '{}') AS emptied
FROM tpcdi_stage_action;

-- Both sources in one shape. In a whole image every null is a value; in a partial one, only those that were emptied.
CREATE VIEW tpcdi_customer_record AS
SELECT position, 'CustomerMgmt.xml' AS source_file, source_line, action_time::date AS EffectiveDate,
       action_type = 'NEW' AS whole, emptied,
       CASE action_type WHEN 'NEW' THEN 'ACTV' WHEN 'INACT' THEN 'INAC' END AS status_code,
       CustomerID, TaxID, LastName, FirstName, MiddleInitial, Gender, Tier, DOB,
       AddressLine1, AddressLine2, PostalCode, City, StateProv, Country, Email1, Email2, local_tax_code, national_tax_code,
       phone1_country, phone1_area, phone1_local, phone1_extension, phone2_country, phone2_area, phone2_local,
       phone2_extension, phone3_country, phone3_area, phone3_local, phone3_extension
FROM (SELECT DISTINCT ON (position) * FROM tpcdi_action WHERE action_type IN ('NEW', 'UPDCUST', 'INACT')) action
UNION ALL
SELECT source_line, 'Customer.txt', source_line, (SELECT batch_date FROM tpcdi_run), true, '{}', status_code,
       CustomerID, TaxID, LastName, FirstName, MiddleInitial, Gender, Tier, DOB,
       AddressLine1, AddressLine2, PostalCode, City, StateProv, Country, Email1, Email2, local_tax_code, national_tax_code,
       phone1_country, phone1_area, phone1_local, phone1_extension, phone2_country, phone2_area, phone2_local,
       phone2_extension, phone3_country, phone3_area, phone3_local, phone3_extension
FROM tpcdi_stage_customer;

-- Updates stay partial: a null keeps the customer's value, unless the column is listed in cleared.
CREATE VIEW tpcdi_customer_change AS
SELECT mapped.*, (SELECT tpcdi_batch()) AS BatchID, EffectiveDate,
       (SELECT string_agg(key, ',') FROM json_each_text(to_json(mapped))
        WHERE value IS NULL AND (whole OR key = ANY (mentioned.columns))) AS cleared
FROM tpcdi_customer_record r
LEFT JOIN StatusType ON ST_ID = status_code
LEFT JOIN TaxRate national_tax ON national_tax.TX_ID = national_tax_code
LEFT JOIN TaxRate local_tax ON local_tax.TX_ID = local_tax_code
CROSS JOIN LATERAL (
    SELECT CustomerID, TaxID, LastName, FirstName, MiddleInitial, Tier, DOB,
           AddressLine1, AddressLine2, PostalCode, City, StateProv, Country, Email1, Email2,
           CASE WHEN status_code IS NOT NULL
                THEN coalesce(ST_NAME, tpcdi_unknown(source_file, source_line, status_code, 'StatusType')) END AS Status,
           CASE WHEN upper(Gender) IN ('M', 'F') THEN upper(Gender)
                WHEN whole OR Gender IS NOT NULL OR 'gender' = ANY (emptied) THEN 'U' END AS Gender,
           tpcdi_phone(phone1_country, phone1_area, phone1_local, phone1_extension) AS Phone1,
           tpcdi_phone(phone2_country, phone2_area, phone2_local, phone2_extension) AS Phone2,
           tpcdi_phone(phone3_country, phone3_area, phone3_local, phone3_extension) AS Phone3,
           CASE WHEN national_tax_code IS NOT NULL
                THEN coalesce(national_tax.TX_NAME, tpcdi_unknown(source_file, source_line, national_tax_code, 'TaxRate'))
           END AS NationalTaxRateDesc,
           national_tax.TX_RATE AS NationalTaxRate,
           CASE WHEN local_tax_code IS NOT NULL
                THEN coalesce(local_tax.TX_NAME, tpcdi_unknown(source_file, source_line, local_tax_code, 'TaxRate'))
           END AS LocalTaxRateDesc,
           local_tax.TX_RATE AS LocalTaxRate
) mapped
-- Any part of a phone replaces the whole phone, and a tax code stands for both of its columns.
CROSS JOIN LATERAL (
    SELECT ARRAY(SELECT split_part(field, '_', 1) FROM unnest(emptied) field)
        || ARRAY[CASE WHEN num_nonnulls(phone1_country, phone1_area, phone1_extension) > 0 THEN 'phone1' END,
                 CASE WHEN num_nonnulls(phone2_country, phone2_area, phone2_extension) > 0 THEN 'phone2' END,
                 CASE WHEN num_nonnulls(phone3_country, phone3_area, phone3_extension) > 0 THEN 'phone3' END]
        || CASE WHEN 'national_tax_code' = ANY (emptied) THEN ARRAY['nationaltaxratedesc', 'nationaltaxrate'] END
        || CASE WHEN 'local_tax_code' = ANY (emptied) THEN ARRAY['localtaxratedesc', 'localtaxrate'] END AS columns
) mentioned
ORDER BY position;

-- Only whole images raise alerts, as the audit counts them.
CREATE FUNCTION tpcdi_alert_on_customers() RETURNS void LANGUAGE sql AS $$
    SELECT tpcdi_log('DimCustomer', message, 'Alert', format('C_ID = %s, %s', CustomerID, detail))
    FROM tpcdi_customer_record
    CROSS JOIN tpcdi_run
    CROSS JOIN LATERAL (VALUES
        ('Invalid customer tier', format('C_TIER = %s', Tier), Tier IS NULL OR Tier NOT IN (1, 2, 3)),
        ('DOB out of range', 'C_DOB = ' || to_char(DOB, 'YYYY-MM-DD'),
            DOB NOT BETWEEN batch_date - interval '100 years' AND batch_date)
    ) alert (message, detail, raised)
    WHERE whole AND raised;
$$;
