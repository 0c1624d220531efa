-- One table for each source file that needs transforming, holding the current batch. A delimited file's fields are its
-- table's columns in order, less source_line and source_file, and in batch 1 less the two cdc_ columns.
-- Types and constraints are checked here, where a bad value can still be named by its file and line.

CREATE TABLE tpcdi_stage_batch_date (
    batch_date date NOT NULL,
    source_line bigint NOT NULL
);

CREATE TABLE tpcdi_stage_audit (
    LIKE Audit,
    source_file text NOT NULL
);

CREATE TABLE tpcdi_stage_employee (
    EmployeeID bigint NOT NULL,
    ManagerID bigint NOT NULL,
    FirstName varchar(30) NOT NULL,
    LastName varchar(30) NOT NULL,
    MiddleInitial varchar(1),
    JobCode smallint,
    Branch varchar(30),
    Office varchar(10),
    Phone varchar(14)
);

CREATE TABLE tpcdi_stage_prospect (
    AgencyID varchar(30) PRIMARY KEY,
    LastName varchar(30) NOT NULL,
    FirstName varchar(30) NOT NULL,
    MiddleInitial varchar(1),
    Gender varchar(1),
    AddressLine1 varchar(80),
    AddressLine2 varchar(80),
    PostalCode varchar(12),
    City varchar(25) NOT NULL,
    State varchar(20) NOT NULL,
    Country varchar(24),
    Phone varchar(30),
    Income integer,
    NumberCars smallint,
    NumberChildren smallint,
    MaritalStatus varchar(1),
    Age smallint,
    CreditRating smallint,
    OwnOrRentFlag varchar(1),
    Employer varchar(30),
    NumberCreditCards smallint,
    NetWorth bigint
);

-- The three record types of FINWIRE side by side. The flow's reader has their positions.
CREATE TABLE tpcdi_stage_finwire (
    PTS timestamp NOT NULL,
    RecType varchar(3) NOT NULL,
    Status varchar(4),
    CompanyName varchar(60), CIK bigint, IndustryID varchar(2), SPrating varchar(4), FoundingDate date,
    AddrLine1 varchar(80), AddrLine2 varchar(80), PostalCode varchar(12), City varchar(25), StateProvince varchar(20),
    Country varchar(24), CEOname varchar(46), Description varchar(150),
    Symbol varchar(15), IssueType varchar(6), Name varchar(70), ExID varchar(6), FirstTradeDate date,
    FirstTradeExchg date, Dividend numeric(10, 2),
    Year smallint, Quarter smallint, QtrStartDate date, PostingDate date, Revenue numeric(15, 2),
    Earnings numeric(15, 2), EPS numeric(10, 2), DilutedEPS numeric(10, 2), Margin numeric(10, 2),
    Inventory numeric(15, 2), Assets numeric(15, 2), Liabilities numeric(15, 2), DilutedShOut bigint,
    ShOut bigint,
    CoNameOrCIK varchar(60),
    source_file text COLLATE "C" NOT NULL,
    source_line bigint NOT NULL,
    CONSTRAINT required_fields_are_filled CHECK (0 = CASE RecType
        WHEN 'CMP' THEN num_nulls(CompanyName, CIK, Status, IndustryID, PostalCode, City, StateProvince, CEOname,
            Description)
        WHEN 'SEC' THEN num_nulls(Symbol, IssueType, Status, Name, ExID, ShOut, FirstTradeDate, FirstTradeExchg,
            Dividend, CoNameOrCIK)
        ELSE num_nulls(Year, Quarter, QtrStartDate, Revenue, Earnings, EPS, DilutedEPS, Margin, Inventory, Assets,
            Liabilities, ShOut, DilutedShOut, CoNameOrCIK) END)
);

-- Fields that go straight into a dimension have the name of its column, here and in the XML reader.
CREATE TABLE tpcdi_stage_customer (
    cdc_flag varchar(1) CHECK (cdc_flag IN ('I', 'U')),
    cdc_dsn bigint,
    CustomerID bigint NOT NULL,
    TaxID varchar(20),
    status_code varchar(4),
    LastName varchar(30), FirstName varchar(30), MiddleInitial varchar(1), Gender varchar(1), Tier smallint, DOB date,
    AddressLine1 varchar(80), AddressLine2 varchar(80), PostalCode varchar(12), City varchar(25),
    StateProv varchar(20), Country varchar(24),
    phone1_country varchar(3), phone1_area varchar(3), phone1_local varchar(10), phone1_extension varchar(5),
    phone2_country varchar(3), phone2_area varchar(3), phone2_local varchar(10), phone2_extension varchar(5),
    phone3_country varchar(3), phone3_area varchar(3), phone3_local varchar(10), phone3_extension varchar(5),
    Email1 varchar(50), Email2 varchar(50),
    local_tax_code varchar(4), national_tax_code varchar(4),
    source_line bigint NOT NULL
);

CREATE TABLE tpcdi_stage_account (
    cdc_flag varchar(1) CHECK (cdc_flag IN ('I', 'U')),
    cdc_dsn bigint,
    AccountID bigint NOT NULL,
    BrokerID bigint NOT NULL,
    CustomerID bigint NOT NULL,
    AccountDesc varchar(50),
    TaxStatus smallint,
    status_code varchar(4) NOT NULL,
    source_line bigint NOT NULL
);

-- CustomerMgmt.xml: one row for each account of an action, or one for an action without any.
-- A null was either absent or empty, and cleared_fields lists those that were empty.
CREATE TABLE tpcdi_stage_action (
    LIKE tpcdi_stage_customer,
    action_number bigint NOT NULL,
    action_type text NOT NULL CHECK (action_type IN ('NEW', 'ADDACCT', 'UPDCUST', 'UPDACCT', 'CLOSEACCT', 'INACT')),
    action_time timestamp NOT NULL,
    phone1 text, phone2 text, phone3 text,
    AccountID bigint,
    BrokerID bigint,
    AccountDesc varchar(50),
    TaxStatus smallint,
    cleared_fields text,
    CONSTRAINT new_customer_has_required_fields CHECK (action_type <> 'NEW'
        OR num_nulls(TaxID, LastName, FirstName, DOB, AddressLine1, PostalCode, City, StateProv) = 0),
    CONSTRAINT required_fields_are_not_emptied CHECK (NOT string_to_array(cleared_fields, ',')
        && '{taxid,lastname,firstname,dob,addressline1,postalcode,city,stateprov,brokerid}'),
    CONSTRAINT account_has_an_id CHECK (AccountID IS NOT NULL
        OR (action_type NOT LIKE '%ACCT' AND num_nonnulls(BrokerID, AccountDesc, TaxStatus) = 0)),
    CONSTRAINT new_account_has_a_broker CHECK (action_type NOT IN ('NEW', 'ADDACCT') OR AccountID IS NULL
        OR BrokerID IS NOT NULL)
);

-- Unlike an action, a line of Customer.txt is always a whole image.
ALTER TABLE tpcdi_stage_customer ADD CONSTRAINT required_fields_are_filled
    CHECK (num_nulls(TaxID, status_code, LastName, FirstName, DOB, AddressLine1, PostalCode, City, StateProv) = 0);

CREATE TABLE tpcdi_stage_trade (
    cdc_flag varchar(1) CHECK (cdc_flag IN ('I', 'U')),
    cdc_dsn bigint,
    T_ID bigint NOT NULL,
    T_DTS timestamp NOT NULL,
    T_ST_ID varchar(4) NOT NULL,
    T_TT_ID varchar(3) NOT NULL,
    T_IS_CASH boolean NOT NULL,
    T_S_SYMB varchar(15) NOT NULL,
    T_QTY integer NOT NULL,
    T_BID_PRICE numeric(8, 2) NOT NULL,
    T_CA_ID bigint NOT NULL,
    T_EXEC_NAME varchar(64) NOT NULL,
    T_TRADE_PRICE numeric(8, 2),
    T_CHRG numeric(10, 2),
    T_COMM numeric(10, 2),
    T_TAX numeric(10, 2),
    source_line bigint NOT NULL
);

CREATE TABLE tpcdi_stage_trade_history (
    TH_T_ID bigint NOT NULL,
    TH_DTS timestamp NOT NULL,
    TH_ST_ID varchar(4) NOT NULL CHECK (TH_ST_ID IN ('PNDG', 'SBMT', 'CMPT', 'CNCL', 'ACTV'))
);

CREATE TABLE tpcdi_stage_holding (
    cdc_flag varchar(1) CHECK (cdc_flag = 'I'),
    cdc_dsn bigint,
    HH_H_T_ID bigint NOT NULL,
    HH_T_ID bigint NOT NULL,
    HH_BEFORE_QTY integer NOT NULL,
    HH_AFTER_QTY integer NOT NULL,
    source_line bigint NOT NULL
);

CREATE TABLE tpcdi_stage_cash (
    cdc_flag varchar(1) CHECK (cdc_flag = 'I'),
    cdc_dsn bigint,
    CT_CA_ID bigint NOT NULL,
    CT_DTS timestamp NOT NULL,
    CT_AMT numeric(10, 2) NOT NULL,
    CT_NAME varchar(100),
    source_line bigint NOT NULL
);

CREATE TABLE tpcdi_stage_market (
    cdc_flag varchar(1) CHECK (cdc_flag = 'I'),
    cdc_dsn bigint,
    DM_DATE date NOT NULL,
    DM_S_SYMB varchar(15) NOT NULL,
    DM_CLOSE numeric(8, 2) NOT NULL CONSTRAINT a_yield_needs_a_closing_price CHECK (DM_CLOSE <> 0),
    DM_HIGH numeric(8, 2) NOT NULL,
    DM_LOW numeric(8, 2) NOT NULL,
    DM_VOL bigint NOT NULL,
    source_line bigint NOT NULL
);

CREATE TABLE tpcdi_stage_watch (
    cdc_flag varchar(1) CHECK (cdc_flag = 'I'),
    cdc_dsn bigint,
    W_C_ID bigint NOT NULL,
    W_S_SYMB varchar(15) NOT NULL,
    W_DTS timestamp NOT NULL,
    W_ACTION varchar(4) NOT NULL CHECK (W_ACTION IN ('ACTV', 'CNCL')),
    source_line bigint NOT NULL
);
