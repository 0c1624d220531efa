package org.nifitpcdi.processor;

import java.sql.SQLException;
import java.util.Objects;
import org.nifitpcdi.database.SqlFailures;

/** Words a failure for an attribute and a bulletin. */
public final class Failures {
    private Failures() {}

    /** Stock readers say only that a record is malformed, and leave what is wrong with it to the exception's cause. */
    public static String describe(Throwable failure) {
        if (failure instanceof SQLException sql) {
            return SqlFailures.describe(sql);
        }
        String message = Objects.requireNonNullElseGet(failure.getMessage(), failure::toString);
        Throwable cause = failure.getCause();
        if (cause == null || message.startsWith("Line ")) {
            return message;
        }
        String deeper = describe(cause);
        return message.contains(deeper) ? message : message + ": " + deeper;
    }
}
