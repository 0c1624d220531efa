package org.nifitpcdi.sandbox.vault;

import java.sql.Connection;
import java.sql.SQLException;
import org.nifitpcdi.sandbox.database.Database;

/** The source's tables in a MySQL database of their own, and the statements and events that change them. */
record SmallStore(Database database) {
    static String document(String id, String title, String time) {
        return "INSERT INTO DOCVERSION VALUES ('" + id + "', '" + title + "', 'application/pdf', 1, 'scanner', '" + time
                + "', '" + time + "', 1);";
    }

    static String metadata(String id, String zaak, String time) {
        return "INSERT INTO CUSTOM_METADATA VALUES ('" + id + "', '" + zaak + "', 'Archief', '" + time + "');";
    }

    static String goldenGate(String operation, String table, String time, String images) {
        return ("{'table': 'FN." + table + "', 'op_type': '" + operation + "', 'op_ts': '2024-05-01 " + time + "', "
                        + images + "}")
                .replace('\'', '"');
    }

    void change(String... statements) throws SQLException {
        try (Connection connection =
                database.withSetting("allowMultiQueries=true").connect()) {
            connection.createStatement().execute(String.join("\n", statements));
        }
    }
}
