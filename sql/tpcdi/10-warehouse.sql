-- The warehouse. Names are unquoted, so PostgreSQL keeps them in lower case and any spelling finds them.
-- Fact tables have no indexes: every load reads them by hash join, and an index would only slow the writes.

CREATE TABLE DimDate (
    SK_DateID integer PRIMARY KEY,
    DateValue date NOT NULL UNIQUE,
    DateDesc varchar(20) NOT NULL,
    CalendarYearID smallint NOT NULL,
    CalendarYearDesc varchar(20) NOT NULL,
    CalendarQtrID integer NOT NULL,
    CalendarQtrDesc varchar(20) NOT NULL,
    CalendarMonthID integer NOT NULL,
    CalendarMonthDesc varchar(20) NOT NULL,
    CalendarWeekID integer NOT NULL,
    CalendarWeekDesc varchar(20) NOT NULL,
    DayOfWeekNum smallint NOT NULL,
    DayOfWeekDesc varchar(10) NOT NULL,
    FiscalYearID smallint NOT NULL,
    FiscalYearDesc varchar(20) NOT NULL,
    FiscalQtrID integer NOT NULL,
    FiscalQtrDesc varchar(20) NOT NULL,
    HolidayFlag boolean
);

CREATE TABLE DimTime (
    SK_TimeID integer PRIMARY KEY,
    TimeValue time(3) NOT NULL UNIQUE,
    HourID smallint NOT NULL,
    HourDesc varchar(20) NOT NULL,
    MinuteID smallint NOT NULL,
    MinuteDesc varchar(20) NOT NULL,
    SecondID smallint NOT NULL,
    SecondDesc varchar(20) NOT NULL,
    MarketHoursFlag boolean,
    OfficeHoursFlag boolean
);

CREATE TABLE Industry (
    IN_ID varchar(2) PRIMARY KEY,
    IN_NAME varchar(50) NOT NULL,
    IN_SC_ID varchar(4) NOT NULL
);

CREATE TABLE StatusType (
    ST_ID varchar(4) PRIMARY KEY,
    ST_NAME varchar(10) NOT NULL
);

CREATE TABLE TaxRate (
    TX_ID varchar(4) PRIMARY KEY,
    TX_NAME varchar(50) NOT NULL,
    TX_RATE numeric(6, 5) NOT NULL
);

CREATE TABLE TradeType (
    TT_ID varchar(3) PRIMARY KEY,
    TT_NAME varchar(12) NOT NULL,
    TT_IS_SELL smallint NOT NULL,
    TT_IS_MRKT smallint NOT NULL
);

CREATE TABLE DimBroker (
    SK_BrokerID bigint PRIMARY KEY,
    BrokerID bigint NOT NULL,
    ManagerID bigint,
    FirstName varchar(50) NOT NULL,
    LastName varchar(50) NOT NULL,
    MiddleInitial varchar(1),
    Branch varchar(50),
    Office varchar(50),
    Phone varchar(14),
    IsCurrent boolean NOT NULL,
    BatchID integer NOT NULL,
    EffectiveDate date NOT NULL,
    EndDate date NOT NULL
);
CREATE INDEX ON DimBroker (BrokerID, EffectiveDate);

CREATE TABLE DimCompany (
    SK_CompanyID bigint PRIMARY KEY,
    CompanyID bigint NOT NULL,
    Status varchar(10) NOT NULL,
    Name varchar(60) NOT NULL,
    Industry varchar(50) NOT NULL,
    SPrating varchar(4),
    isLowGrade boolean,
    CEO varchar(100) NOT NULL,
    AddressLine1 varchar(80),
    AddressLine2 varchar(80),
    PostalCode varchar(12) NOT NULL,
    City varchar(25) NOT NULL,
    StateProv varchar(20) NOT NULL,
    Country varchar(24),
    Description varchar(150) NOT NULL,
    FoundingDate date,
    IsCurrent boolean NOT NULL,
    BatchID integer NOT NULL,
    EffectiveDate date NOT NULL,
    EndDate date NOT NULL
);
CREATE INDEX ON DimCompany (CompanyID, EffectiveDate);

CREATE TABLE DimSecurity (
    SK_SecurityID bigint PRIMARY KEY,
    Symbol varchar(15) NOT NULL,
    Issue varchar(6) NOT NULL,
    Status varchar(10) NOT NULL,
    Name varchar(70) NOT NULL,
    ExchangeID varchar(6) NOT NULL,
    SK_CompanyID bigint NOT NULL,
    SharesOutstanding bigint NOT NULL,
    FirstTrade date NOT NULL,
    FirstTradeOnExchange date NOT NULL,
    Dividend numeric(10, 2) NOT NULL,
    IsCurrent boolean NOT NULL,
    BatchID integer NOT NULL,
    EffectiveDate date NOT NULL,
    EndDate date NOT NULL
);
CREATE INDEX ON DimSecurity (Symbol, EffectiveDate);

CREATE TABLE DimCustomer (
    SK_CustomerID bigint PRIMARY KEY,
    CustomerID bigint NOT NULL,
    TaxID varchar(20) NOT NULL,
    Status varchar(10) NOT NULL,
    LastName varchar(30) NOT NULL,
    FirstName varchar(30) NOT NULL,
    MiddleInitial varchar(1),
    Gender varchar(1),
    Tier smallint,
    DOB date NOT NULL,
    AddressLine1 varchar(80) NOT NULL,
    AddressLine2 varchar(80),
    PostalCode varchar(12) NOT NULL,
    City varchar(25) NOT NULL,
    StateProv varchar(20) NOT NULL,
    Country varchar(24),
    Phone1 varchar(30),
    Phone2 varchar(30),
    Phone3 varchar(30),
    Email1 varchar(50),
    Email2 varchar(50),
    NationalTaxRateDesc varchar(50),
    NationalTaxRate numeric(6, 5),
    LocalTaxRateDesc varchar(50),
    LocalTaxRate numeric(6, 5),
    AgencyID varchar(30),
    CreditRating integer,
    NetWorth bigint,
    MarketingNameplate varchar(100),
    IsCurrent boolean NOT NULL,
    BatchID integer NOT NULL,
    EffectiveDate date NOT NULL,
    EndDate date NOT NULL
);
CREATE INDEX ON DimCustomer (CustomerID, EffectiveDate);

CREATE TABLE DimAccount (
    SK_AccountID bigint PRIMARY KEY,
    AccountID bigint NOT NULL,
    SK_BrokerID bigint NOT NULL,
    SK_CustomerID bigint NOT NULL,
    Status varchar(10) NOT NULL,
    AccountDesc varchar(50),
    TaxStatus smallint,
    IsCurrent boolean NOT NULL,
    BatchID integer NOT NULL,
    EffectiveDate date NOT NULL,
    EndDate date NOT NULL
);
CREATE INDEX ON DimAccount (AccountID, EffectiveDate);

CREATE TABLE DimTrade (
    TradeID bigint NOT NULL,
    SK_BrokerID bigint,
    SK_CreateDateID integer NOT NULL,
    SK_CreateTimeID integer NOT NULL,
    SK_CloseDateID integer,
    SK_CloseTimeID integer,
    Status varchar(10) NOT NULL,
    Type varchar(12) NOT NULL,
    CashFlag boolean NOT NULL,
    SK_SecurityID bigint NOT NULL,
    SK_CompanyID bigint NOT NULL,
    Quantity integer NOT NULL,
    BidPrice numeric(8, 2) NOT NULL,
    SK_CustomerID bigint NOT NULL,
    SK_AccountID bigint NOT NULL,
    ExecutedBy varchar(64) NOT NULL,
    TradePrice numeric(8, 2),
    Fee numeric(10, 2),
    Commission numeric(10, 2),
    Tax numeric(10, 2),
    BatchID integer NOT NULL
);

CREATE TABLE Financial (
    SK_CompanyID bigint NOT NULL,
    FI_YEAR smallint NOT NULL,
    FI_QTR smallint NOT NULL,
    FI_QTR_START_DATE date NOT NULL,
    FI_REVENUE numeric(15, 2) NOT NULL,
    FI_NET_EARN numeric(15, 2) NOT NULL,
    FI_BASIC_EPS numeric(10, 2) NOT NULL,
    FI_DILUT_EPS numeric(10, 2) NOT NULL,
    FI_MARGIN numeric(10, 2) NOT NULL,
    FI_INVENTORY numeric(15, 2) NOT NULL,
    FI_ASSETS numeric(15, 2) NOT NULL,
    FI_LIABILITY numeric(15, 2) NOT NULL,
    FI_OUT_BASIC bigint NOT NULL,
    FI_OUT_DILUT bigint NOT NULL
);

CREATE TABLE Prospect (
    AgencyID varchar(30) PRIMARY KEY,
    SK_RecordDateID integer NOT NULL,
    SK_UpdateDateID integer NOT NULL,
    BatchID integer NOT NULL,
    IsCustomer boolean NOT NULL,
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
    NetWorth bigint,
    MarketingNameplate varchar(100)
);

CREATE TABLE FactCashBalances (
    SK_CustomerID bigint NOT NULL,
    SK_AccountID bigint NOT NULL,
    SK_DateID integer NOT NULL,
    Cash numeric(15, 2) NOT NULL,
    BatchID integer NOT NULL
);

CREATE TABLE FactHoldings (
    TradeID bigint NOT NULL,
    CurrentTradeID bigint NOT NULL,
    SK_CustomerID bigint NOT NULL,
    SK_AccountID bigint NOT NULL,
    SK_SecurityID bigint NOT NULL,
    SK_CompanyID bigint NOT NULL,
    SK_DateID integer NOT NULL,
    SK_TimeID integer NOT NULL,
    CurrentPrice numeric(8, 2),
    CurrentHolding integer NOT NULL,
    BatchID integer NOT NULL
);

-- Yield is wider than the specification's five digits: a dividend of ten times the price would overflow them.
CREATE TABLE FactMarketHistory (
    SK_SecurityID bigint NOT NULL,
    SK_CompanyID bigint NOT NULL,
    SK_DateID integer NOT NULL,
    PERatio numeric(10, 2),
    Yield numeric(14, 2) NOT NULL,
    FiftyTwoWeekHigh numeric(8, 2) NOT NULL,
    SK_FiftyTwoWeekHighDate integer NOT NULL,
    FiftyTwoWeekLow numeric(8, 2) NOT NULL,
    SK_FiftyTwoWeekLowDate integer NOT NULL,
    ClosePrice numeric(8, 2) NOT NULL,
    DayHigh numeric(8, 2) NOT NULL,
    DayLow numeric(8, 2) NOT NULL,
    Volume bigint NOT NULL,
    BatchID integer NOT NULL
);

CREATE TABLE FactWatches (
    SK_CustomerID bigint NOT NULL,
    SK_SecurityID bigint NOT NULL,
    SK_DateID_DatePlaced integer NOT NULL,
    SK_DateID_DateRemoved integer,
    BatchID integer NOT NULL
);

-- The official scripts insert here without naming columns, so their order is fixed.
CREATE TABLE DImessages (
    MessageDateAndTime timestamp(6) NOT NULL,
    BatchID integer NOT NULL,
    MessageSource varchar(30),
    MessageText varchar(50) NOT NULL,
    MessageType varchar(12) NOT NULL,
    MessageData varchar(100)
);

-- DValue is wider than the specification's fifteen digits, which the official Generator_audit.csv overflows.
CREATE TABLE Audit (
    DataSet varchar(20) NOT NULL,
    BatchID integer,
    Date date,
    Attribute varchar(50) NOT NULL,
    Value bigint,
    DValue numeric(20, 5)
);
