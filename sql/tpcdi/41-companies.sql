-- DimCompany, DimSecurity and Financial, from FINWIRE.

CREATE FUNCTION tpcdi_is_rating(rating text) RETURNS boolean LANGUAGE sql IMMUTABLE
RETURN coalesce(rating ~ '^(AAA|CC|C|D|(AA|A|BBB|BB|B|CCC)[+-]{0,1})$', false);

-- A company record that repeats the one before it makes no version.
CREATE VIEW tpcdi_company_record AS
SELECT *
FROM (
    SELECT f.*, lag(content) OVER (PARTITION BY CIK ORDER BY PTS, source_file, source_line) IS DISTINCT FROM content AS is_new
    FROM tpcdi_stage_finwire f
    CROSS JOIN LATERAL (SELECT ROW(CompanyName, Status, IndustryID, SPrating, FoundingDate, AddrLine1, AddrLine2,
                                   PostalCode, City, StateProvince, Country, CEOname, Description)::text AS content) c
    WHERE RecType = 'CMP'
) company
WHERE is_new;

CREATE VIEW tpcdi_company_change AS
SELECT CIK AS CompanyID,
       coalesce(ST_NAME, tpcdi_unknown(source_file, source_line, Status, 'StatusType')) AS Status,
       CompanyName AS Name,
       coalesce(IN_NAME, tpcdi_unknown(source_file, source_line, IndustryID, 'Industry')) AS Industry,
       CASE WHEN tpcdi_is_rating(SPrating) THEN SPrating END AS SPrating,
       CASE WHEN tpcdi_is_rating(SPrating) THEN SPrating !~ '^(A|BBB)' END AS isLowGrade,
       CEOname AS CEO, AddrLine1 AS AddressLine1, AddrLine2 AS AddressLine2, PostalCode, City,
       StateProvince AS StateProv, Country, Description, FoundingDate,
       (SELECT tpcdi_batch()) AS BatchID, PTS::date AS EffectiveDate
FROM tpcdi_company_record
LEFT JOIN StatusType ON ST_ID = Status
LEFT JOIN Industry ON IN_ID = IndustryID
ORDER BY PTS, source_file, source_line;

-- Security and financial records, which name their company by ten digits of CIK or else by its name.
CREATE VIEW tpcdi_company_reference AS
SELECT f.*, coalesce(company.CIK, tpcdi_unknown(source_file, source_line, CoNameOrCIK, 'DimCompany as one company on that day')::bigint)
    AS CompanyID
FROM tpcdi_stage_finwire f
LEFT JOIN (
    SELECT reference, min(CIK) AS CIK, min(PTS)::date AS first_day
    FROM tpcdi_stage_finwire, unnest(ARRAY[CompanyName, lpad(CIK::text, 10, '0')]) reference
    WHERE RecType = 'CMP'
    GROUP BY reference
    HAVING min(CIK) = max(CIK)
) company ON reference = CoNameOrCIK AND first_day <= PTS::date
WHERE RecType <> 'CMP';

-- A security's own records are whole. Each change of its company adds a partial one that names only the company, for
-- which the flow then looks up the new version's key.
CREATE VIEW tpcdi_security_change AS
WITH security AS (
    SELECT *, lead(PTS) OVER later AS next_pts, lead(source_file) OVER later AS next_file, lead(source_line) OVER later AS next_line
    FROM tpcdi_company_reference
    WHERE RecType = 'SEC'
    WINDOW later AS (PARTITION BY Symbol ORDER BY PTS, source_file, source_line)
), change AS (
    SELECT PTS, source_file, source_line, Symbol, CompanyID, IssueType AS Issue,
           coalesce(ST_NAME, tpcdi_unknown(source_file, source_line, Status, 'StatusType')) AS Status,
           Name, ExID AS ExchangeID, ShOut AS SharesOutstanding, FirstTradeDate AS FirstTrade,
           FirstTradeExchg AS FirstTradeOnExchange, Dividend
    FROM security LEFT JOIN StatusType ON ST_ID = Status
    UNION ALL
    SELECT c.PTS, c.source_file, c.source_line, s.Symbol, s.CompanyID, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL
    FROM tpcdi_company_record c
    JOIN security s ON s.CompanyID = c.CIK
        AND (c.PTS, c.source_file, c.source_line) > (s.PTS, s.source_file, s.source_line)
        AND (s.next_pts IS NULL OR (c.PTS, c.source_file, c.source_line) < (s.next_pts, s.next_file, s.next_line))
)
SELECT Symbol, CompanyID, Issue, Status, Name, ExchangeID, SharesOutstanding, FirstTrade, FirstTradeOnExchange, Dividend,
       (SELECT tpcdi_batch()) AS BatchID, PTS::date AS EffectiveDate
FROM change
ORDER BY PTS, source_file, source_line, Symbol;

CREATE FUNCTION tpcdi_load_financials() RETURNS void LANGUAGE sql AS $$
    SELECT tpcdi_log('DimCompany', 'Invalid SPRating', 'Alert', format('CO_ID = %s, CO_SP_RATE = %s', CIK, SPrating))
    FROM tpcdi_stage_finwire
    WHERE RecType = 'CMP' AND NOT tpcdi_is_rating(SPrating);

    INSERT INTO Financial
    SELECT SK_CompanyID, Year, Quarter, QtrStartDate, Revenue, Earnings, EPS, DilutedEPS, Margin, Inventory, Assets, Liabilities,
           ShOut, DilutedShOut
    FROM tpcdi_company_reference f
    LEFT JOIN DimCompany c ON c.CompanyID = f.CompanyID AND tpcdi_covers(EffectiveDate, EndDate, PTS::date)
    WHERE RecType = 'FIN';

    ANALYZE Financial;
$$;
