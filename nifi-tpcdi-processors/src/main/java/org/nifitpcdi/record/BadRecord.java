package org.nifitpcdi.record;

/**
 * A record that cannot be used, and why.
 *
 * @param reason names the field and the value where one is to blame
 */
public record BadRecord(Position position, String reason) {
    /** The field that a rejected record gains. */
    public static final String REASON_FIELD = "rejection_reason";

    /** The position and the reason in one sentence. */
    public String message() {
        return position + ": " + reason;
    }
}
