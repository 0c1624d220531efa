package org.nifitpcdi.database;

import java.sql.SQLException;
import java.util.List;

/** Thrown by a loader, before it has written anything, to have the table altered and the load started again. */
public final class TableOutgrown extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Statements statements;

    /** Gives what is still to be done, once no other load is at work on the table. */
    @FunctionalInterface
    public interface Statements {
        List<String> get() throws SQLException;
    }

    public TableOutgrown(Statements statements) {
        super("Cannot find the columns that have just been added to the table: is a field's name too long for one?");
        this.statements = statements;
    }

    void mend(Dialect database, Table table) throws SQLException {
        database.lockForLoad(table);
        for (String sql : statements.get()) {
            database.execute(sql);
        }
    }
}
