CREATE TABLE dim_customer (
    customer_sk    bigint AUTO_INCREMENT PRIMARY KEY,
    customer_id    @key_type@ NOT NULL,
    name           varchar(60),
    email          varchar(80),
    segment        varchar(20),
    credit_limit   decimal(12, 2),
    birth_date     date,
    loyalty_points integer,
    valid_from     datetime(6) NOT NULL,
    valid_to       datetime(6),
    is_current     boolean NOT NULL,
    UNIQUE (customer_id, valid_from)
);
