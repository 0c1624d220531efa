package org.nifitpcdi.database;

import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads pgjdbc's exceptions, whose class this NAR cannot link to. */
final class PostgresDriver {
    private PostgresDriver() {}

    /**
     * The server's message and detail, if the error came from one. The driver's own text labels them in the JVM's
     * language, and adds positions in statements that the user never wrote.
     */
    static Optional<String> serverMessage(SQLException failure) {
        Object report = property(failure, "getServerErrorMessage");
        if (report == null) {
            return Optional.empty();
        }
        String message = String.valueOf(property(report, "getMessage"));
        // With logServerErrorDetail=false the driver leaves the detail out of its text, and so it stays out of ours.
        return Optional.of(
                property(report, "getDetail") instanceof String detail
                                && String.valueOf(failure.getMessage()).contains(detail)
                        ? message + ". " + detail
                        : message);
    }

    private static @Nullable Object property(Object target, String getter) {
        try {
            return target.getClass().getMethod(getter).invoke(target);
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }
}
