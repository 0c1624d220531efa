package org.nifitpcdi.database;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Calls into pgjdbc's own API. The driver belongs to the pool's class loader, which this NAR cannot link to: hence the
 * reflection.
 */
final class PostgresDriver {
    private PostgresDriver() {}

    static Object call(Class<?> api, Object target, String method, Object... arguments) throws SQLException {
        Class<?>[] types = Arrays.stream(arguments)
                .map(argument -> argument instanceof Integer ? int.class : argument.getClass())
                .toArray(Class<?>[]::new);
        try {
            return api.getMethod(method, types).invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof SQLException failure) {
                throw failure;
            }
            throw new IllegalStateException("Cannot call [" + method + "] of the PostgreSQL driver", e);
        }
    }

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
