package org.nifitpcdi.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;

/**
 * Calls into a driver's own API. The driver belongs to the pool's class loader, which this NAR cannot link to: hence
 * the reflection.
 */
final class Drivers {
    private Drivers() {}

    /** A class of the connection's driver. */
    static Class<?> type(Connection connection, String name) {
        try {
            return Class.forName(name, false, connection.getClass().getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new SetupException(
                    "Cannot find [" + name + "]: the pool must use the PostgreSQL JDBC driver or MySQL Connector/J");
        }
    }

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
            throw new IllegalStateException("Cannot call [" + method + "] of [" + api.getName() + "]", e);
        }
    }
}
