CREATE TABLE odd_values (
    id numeric(20), unsigned_int bigint, signed_long bigint, wide numeric(22,4), whole numeric(5), seen timestamp
);
