package org.nifitpcdi.record;

/** A value that does not fit its type. The message quotes the value; the caller adds the record and the field. */
public final class InvalidValueException extends Exception {
    private static final long serialVersionUID = 1L;
    private static final int QUOTED_LENGTH = 80;

    /** Describes {@code value} with a {@code problem} that continues the sentence, such as "is not a number". */
    public InvalidValueException(Object value, String problem) {
        // Bad values can number millions under the reject strategy, and their stack traces say nothing.
        super("value [" + shorten(String.valueOf(value)) + "] " + problem, null, false, false);
    }

    private static String shorten(String text) {
        return text.length() <= QUOTED_LENGTH ? text : text.substring(0, QUOTED_LENGTH) + "...";
    }
}
