CREATE TABLE hub_customer (
    customer_hk   @hash@ PRIMARY KEY,
    customer_id   varchar(36) NOT NULL UNIQUE,
    load_date     @time@ NOT NULL,
    record_source varchar(20) NOT NULL
);

CREATE TABLE hub_branch (
    branch_hk     @hash@ PRIMARY KEY,
    branch_id     integer NOT NULL UNIQUE,
    load_date     @time@ NOT NULL,
    record_source varchar(20) NOT NULL
);

CREATE TABLE link_customer_branch (
    link_hk       @hash@ PRIMARY KEY,
    customer_hk   @hash@ NOT NULL,
    branch_hk     @hash@ NOT NULL,
    load_date     @time@ NOT NULL,
    record_source varchar(20) NOT NULL
);

CREATE TABLE sat_customer (
    customer_hk    @hash@ NOT NULL,
    hashdiff       @hash@ NOT NULL,
    name           varchar(60),
    email          varchar(80),
    segment        varchar(20),
    credit_limit   decimal(12, 2),
    birth_date     date,
    loyalty_points integer,
    effective_from @time@ NOT NULL,
    load_date      @time@ NOT NULL,
    record_source  varchar(20) NOT NULL,
    PRIMARY KEY (customer_hk, load_date)
);

CREATE TABLE sat_customer_branch (
    customer_hk    @hash@ NOT NULL,
    link_hk        @hash@ NOT NULL,
    is_active      boolean NOT NULL,
    effective_from @time@ NOT NULL,
    load_date      @time@ NOT NULL,
    record_source  varchar(20) NOT NULL,
    PRIMARY KEY (customer_hk, link_hk, load_date)
);
