package org.nifitpcdi.load;

/** What is done with each record. */
enum StatementType {
    INSERT,
    UPSERT,
    UPDATE,
    DELETE
}
