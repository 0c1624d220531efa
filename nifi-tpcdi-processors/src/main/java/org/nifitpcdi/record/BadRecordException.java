package org.nifitpcdi.record;

/** Fails a whole FlowFile because of one of its records. */
public final class BadRecordException extends Exception {
    private static final long serialVersionUID = 1L;

    public BadRecordException(BadRecord record) {
        super(record.message(), null, false, false);
    }
}
