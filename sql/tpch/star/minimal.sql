-- The minimal star in PostgreSQL. minimal.json has the same tables as Avro schemas, for Parquet.

CREATE TABLE IF NOT EXISTS fact_lineorder (
    orderkey      bigint NOT NULL,
    linenumber    integer NOT NULL,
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
    custkey     bigint NOT NULL,
    nation_name text,
    PRIMARY KEY (custkey)
);

CREATE TABLE IF NOT EXISTS dim_supplier (
    suppkey bigint NOT NULL,
    name    text NOT NULL,
    PRIMARY KEY (suppkey)
);
