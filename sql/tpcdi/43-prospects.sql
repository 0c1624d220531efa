-- Prospect, and what prospects and customers say about each other.

CREATE FUNCTION tpcdi_nameplate(p tpcdi_stage_prospect) RETURNS text LANGUAGE sql STABLE
RETURN nullif(concat_ws('+',
    CASE WHEN p.NetWorth > 1000000 OR p.Income > 200000 THEN 'HighValue' END,
    CASE WHEN p.NumberChildren > 3 OR p.NumberCreditCards > 5 THEN 'Expenses' END,
    CASE WHEN p.Age > 45 THEN 'Boomer' END,
    CASE WHEN p.Income < 50000 OR p.CreditRating < 600 OR p.NetWorth < 100000 THEN 'MoneyAlert' END,
    CASE WHEN p.NumberCars > 3 OR p.NumberCreditCards > 7 THEN 'Spender' END,
    CASE WHEN p.Age < 25 AND p.NetWorth > 1000000 THEN 'Inherited' END), '');

-- A prospect and a customer match when this is equal. A row's text keeps its fields, and its nulls, apart.
CREATE FUNCTION tpcdi_person(last_name text, first_name text, line1 text, line2 text, postal_code text) RETURNS text
LANGUAGE sql STABLE
RETURN upper(ROW(last_name, first_name, line1, line2, postal_code)::text);

CREATE FUNCTION tpcdi_load_prospects() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    this_batch integer := tpcdi_batch();
    today integer := (
        SELECT coalesce(SK_DateID, tpcdi_unknown('BatchDate.txt', source_line, batch_date, 'DimDate')::integer)
        FROM tpcdi_stage_batch_date LEFT JOIN DimDate ON DateValue = batch_date);
    updated bigint;
    inserted bigint;
BEGIN
    UPDATE Prospect p
    SET (LastName, FirstName, MiddleInitial, Gender, AddressLine1, AddressLine2, PostalCode, City, State, Country, Phone,
         Income, NumberCars, NumberChildren, MaritalStatus, Age, CreditRating, OwnOrRentFlag, Employer,
         NumberCreditCards, NetWorth, MarketingNameplate, SK_UpdateDateID, BatchID)
      = (s.LastName, s.FirstName, s.MiddleInitial, s.Gender, s.AddressLine1, s.AddressLine2, s.PostalCode, s.City,
         s.State, s.Country, s.Phone, s.Income, s.NumberCars, s.NumberChildren, s.MaritalStatus, s.Age, s.CreditRating,
         s.OwnOrRentFlag, s.Employer, s.NumberCreditCards, s.NetWorth, tpcdi_nameplate(s), today, this_batch)
    FROM tpcdi_stage_prospect s
    WHERE s.AgencyID = p.AgencyID AND ROW(s.*) IS DISTINCT FROM
        (p.AgencyID, p.LastName, p.FirstName, p.MiddleInitial, p.Gender, p.AddressLine1, p.AddressLine2, p.PostalCode,
         p.City, p.State, p.Country, p.Phone, p.Income, p.NumberCars, p.NumberChildren, p.MaritalStatus, p.Age,
         p.CreditRating, p.OwnOrRentFlag, p.Employer, p.NumberCreditCards, p.NetWorth);
    GET DIAGNOSTICS updated = ROW_COUNT;

    UPDATE Prospect p SET SK_RecordDateID = today FROM tpcdi_stage_prospect s WHERE s.AgencyID = p.AgencyID;

    INSERT INTO Prospect (SK_RecordDateID, SK_UpdateDateID, BatchID, IsCustomer, MarketingNameplate,
        AgencyID, LastName, FirstName, MiddleInitial, Gender, AddressLine1, AddressLine2, PostalCode, City, State, Country,
        Phone, Income, NumberCars, NumberChildren, MaritalStatus, Age, CreditRating, OwnOrRentFlag, Employer,
        NumberCreditCards, NetWorth)
    SELECT today, today, this_batch, false, tpcdi_nameplate(s), s.*
    FROM tpcdi_stage_prospect s
    WHERE NOT EXISTS (SELECT FROM Prospect p WHERE p.AgencyID = s.AgencyID);
    GET DIAGNOSTICS inserted = ROW_COUNT;

    PERFORM tpcdi_log('Prospect', 'Inserted rows', 'Status', inserted::text);
    IF this_batch > 1 THEN
        PERFORM tpcdi_log('Prospect', 'Source rows', 'Status', count(*)::text) FROM tpcdi_stage_prospect;
        PERFORM tpcdi_log('Prospect', 'Updated rows', 'Status', updated::text);
    END IF;
    ANALYZE Prospect, DimCustomer;

    UPDATE Prospect p SET IsCustomer = NOT p.IsCustomer
    FROM (
        SELECT AgencyID, IsCustomer, active.person IS NOT NULL AS matches
        FROM Prospect
        LEFT JOIN (
            SELECT DISTINCT tpcdi_person(LastName, FirstName, AddressLine1, AddressLine2, PostalCode) AS person
            FROM DimCustomer WHERE IsCurrent AND Status = 'Active'
        ) active ON active.person = tpcdi_person(LastName, FirstName, AddressLine1, AddressLine2, PostalCode)
    ) checked
    WHERE checked.AgencyID = p.AgencyID AND checked.IsCustomer <> checked.matches;
END $$;

-- Every current customer whose four prospect columns are out of date, whether it changed or its prospect did. Batch 1
-- amends the last version. Later batches make a new one, or fold into the one that the customer got today.
CREATE VIEW tpcdi_demographics_change AS
SELECT CustomerID, p.AgencyID, p.CreditRating, p.NetWorth, p.MarketingNameplate,
       (SELECT tpcdi_batch()) AS BatchID, coalesce((SELECT tpcdi_lookup_date()), EffectiveDate) AS EffectiveDate
FROM DimCustomer c
LEFT JOIN (
    SELECT DISTINCT ON (1) tpcdi_person(LastName, FirstName, AddressLine1, AddressLine2, PostalCode) COLLATE "C" AS person,
           AgencyID, CreditRating, NetWorth, MarketingNameplate
    FROM Prospect
    ORDER BY 1, AgencyID COLLATE "C"
) p ON person = tpcdi_person(LastName, FirstName, AddressLine1, AddressLine2, PostalCode)
WHERE IsCurrent AND (c.AgencyID, c.CreditRating, c.NetWorth, c.MarketingNameplate)
    IS DISTINCT FROM (p.AgencyID, p.CreditRating, p.NetWorth, p.MarketingNameplate)
ORDER BY CustomerID;
