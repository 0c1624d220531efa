package org.nifitpcdi.record;

/** A value that does not fit its type. The message quotes the value; the caller adds the record and the field. */
public final class InvalidValueException extends Exception {
    private static final long serialVersionUID = 1L;

    /** Describes {@code value} with a {@code problem} that continues the sentence, such as "is not a number". */
    public InvalidValueException(Object value, String problem) {
        this("value [" + Texts.shorten(String.valueOf(value)) + "] " + problem);
    }

    /** Gives the whole reason, for a fault that lies in no single value. */
    public InvalidValueException(String reason) {
        // Bad values can number millions under the reject strategy, and their stack traces say nothing.
        super(reason, null, false, false);
    }

    /** The same fault, with the field named. */
    public InvalidValueException inField(String field) {
        return new InvalidValueException("field [" + field + "]: " + reason());
    }

    /** The message, which is never null. */
    public String reason() {
        return String.valueOf(getMessage());
    }
}
