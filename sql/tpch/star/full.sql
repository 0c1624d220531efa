-- The full star in PostgreSQL. full.json has the same tables as Avro schemas, for Parquet.

CREATE TABLE IF NOT EXISTS fact_lineorder (
    orderkey      bigint NOT NULL,
    linenumber    integer NOT NULL,
    partkey       bigint NOT NULL,
    suppkey       bigint NOT NULL,
    custkey       bigint,
    shipdatekey   integer,
    quantity      numeric(15,2) NOT NULL,
    extendedprice numeric(15,2) NOT NULL,
    discount      numeric(15,2) NOT NULL,
    tax           numeric(15,2) NOT NULL,
    PRIMARY KEY (orderkey, linenumber)
);

CREATE TABLE IF NOT EXISTS dim_customer (
    custkey    bigint NOT NULL,
    name       text NOT NULL,
    address    text NOT NULL,
    nationname text,
    regionname text,
    phone      text NOT NULL,
    acctbal    numeric(15,2) NOT NULL,
    mktsegment text NOT NULL,
    PRIMARY KEY (custkey)
);

CREATE TABLE IF NOT EXISTS dim_supplier (
    suppkey    bigint NOT NULL,
    name       text NOT NULL,
    address    text NOT NULL,
    nationname text,
    regionname text,
    phone      text NOT NULL,
    acctbal    numeric(15,2) NOT NULL,
    PRIMARY KEY (suppkey)
);

CREATE TABLE IF NOT EXISTS dim_part (
    partkey     bigint NOT NULL,
    name        text NOT NULL,
    mfgr        text NOT NULL,
    brand       text NOT NULL,
    type        text NOT NULL,
    size        integer NOT NULL,
    container   text NOT NULL,
    retailprice numeric(15,2) NOT NULL,
    PRIMARY KEY (partkey)
);

CREATE TABLE IF NOT EXISTS dim_date (
    datekey  integer NOT NULL,
    fulldate date NOT NULL,
    year     integer NOT NULL,
    month    integer NOT NULL,
    day      integer NOT NULL,
    PRIMARY KEY (datekey)
);
