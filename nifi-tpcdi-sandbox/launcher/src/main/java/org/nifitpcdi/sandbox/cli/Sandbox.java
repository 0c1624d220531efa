package org.nifitpcdi.sandbox.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.Json;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.database.Database;
import org.nifitpcdi.sandbox.database.EmbeddedDatabase;
import org.nifitpcdi.sandbox.flow.FlowDefinition;
import org.nifitpcdi.sandbox.flow.SandboxParameter;
import org.nifitpcdi.sandbox.nifi.NifiClient;
import org.nifitpcdi.sandbox.nifi.NifiServer;
import org.nifitpcdi.sandbox.workdir.Access;
import org.nifitpcdi.sandbox.workdir.WorkDir;
import org.nifitpcdi.sandbox.workdir.WorkDirs;
import org.nifitpcdi.servers.EmbeddedMySql;

/** A work directory and the servers in it, for the length of one command. */
public final class Sandbox {
    private final WorkDirs.Lease lease;
    private final WorkDir workDir;
    private @Nullable NifiServer nifi;
    private @Nullable EmbeddedDatabase embedded;
    private @Nullable EmbeddedMySql mysql;
    private @Nullable Database database;
    private @Nullable Database source;

    private Sandbox(WorkDirs.Lease lease) {
        this.lease = lease;
        this.workDir = lease.workDir();
    }

    /** What a command does with its sandbox. Returns the exit code. */
    @FunctionalInterface
    public interface Job {
        int run(Sandbox sandbox) throws IOException, InterruptedException;
    }

    /** Runs the job, and stops whatever it started however it ends. */
    public static int run(@Nullable Path directory, Job job) throws IOException, InterruptedException {
        try (WorkDirs.Lease lease = new WorkDirs(Checkout.sandboxes()).lease(directory)) {
            Sandbox sandbox = new Sandbox(lease);
            try {
                return job.run(sandbox);
            } catch (IOException | SandboxException e) {
                if (Interruption.isRequested()) {
                    throw e;
                }
                return sandbox.fail(sandbox.explain(e));
            } finally {
                sandbox.stop();
            }
        }
    }

    public WorkDir workDir() {
        return workDir;
    }

    /** Sets NiFi starting, and starts the embedded database unless there is another. */
    void launch(String command, NifiServer.Start start, @Nullable Database external)
            throws IOException, InterruptedException {
        announceAndLaunch(command, start, external == null ? "NiFi and PostgreSQL" : "NiFi");
        database = external == null ? startPostgresql() : external;
    }

    /** Sets NiFi starting, for a flow that loads no database. */
    void launchAlone(String command, NifiServer.Start start) throws IOException, InterruptedException {
        announceAndLaunch(command, start, "NiFi");
    }

    private void announceAndLaunch(String command, NifiServer.Start start, String servers)
            throws IOException, InterruptedException {
        System.out.println("Starting " + servers + " in " + workDir.path());
        launchNifi(command, start, NifiServer.Setup.USUAL);
    }

    /** Sets NiFi starting, in place of any that is running. */
    public void launchNifi(String command, NifiServer.Start start, NifiServer.Setup setup)
            throws IOException, InterruptedException {
        if (nifi != null) {
            nifi.close();
            nifi = null;
        }
        nifi = NifiServer.launch(workDir, workDir.nifi(command), start, setup);
    }

    public Database startPostgresql() throws IOException {
        embedded = EmbeddedDatabase.start(
                workDir.postgresql(),
                workDir.secrets().databasePassword(),
                workDir.logs().resolve("postgresql.log"));
        return embedded.database();
    }

    /** Starts the embedded MySQL, with further options of {@code mysqld}. */
    public Database startMysql(String... options) throws IOException {
        String password = workDir.secrets().databasePassword();
        mysql = EmbeddedMySql.start(workDir.mysql(), password, workDir.logs().resolve("mysql.log"), options);
        return new Database(mysql.url(), EmbeddedMySql.USER, password);
    }

    /** Waits until NiFi answers, and writes {@code access.json}. */
    public NifiClient connect() throws IOException, InterruptedException {
        Access access = requireNonNull(nifi).awaitReady();
        NifiClient client = new NifiClient(workDir, access);
        Json.writePrivate(
                workDir.access(),
                new Access(
                        access.url(),
                        access.username(),
                        access.password(),
                        embedded == null ? null : login(embedded.database()),
                        source == null ? null : login(source)));
        return client;
    }

    private static Access login(Database own) {
        return new Access(own.url(), own.user(), requireNonNull(own.password()));
    }

    /** Puts a database of the embedded MySQL into {@code access.json}. */
    void publishSource(Database own) {
        source = own;
    }

    /** The database to load, if there is one. */
    @Nullable
    Database database() {
        return database;
    }

    /** The values that point a flow at its SQL and at the database. */
    Map<SandboxParameter, String> parameters(FlowDefinition flow) {
        Map<SandboxParameter, String> values = new EnumMap<>(SandboxParameter.ofDrivers());
        values.put(SandboxParameter.SQL_DIRECTORY, Checkout.sql(flow.workload()).toString());
        values.put(SandboxParameter.PARQUET_DIRECTORY, workDir.parquet().toString());
        values.put(SandboxParameter.REPLACE_TABLES, "false");
        if (database != null) {
            values.putAll(SandboxParameter.ofDatabase(database));
        }
        return values;
    }

    /** Says how to get in, and waits for Ctrl-C. */
    void stayUp() throws IOException {
        Access access = Json.read(workDir.access(), Access.class);
        System.out.println("NiFi is at " + access.url() + "/nifi/");
        System.out.println("The login is in " + workDir.access());
        System.out.println("Press Ctrl-C to stop" + (lease.isTemporary() ? " and delete the work directory" : ""));
        try {
            throw requireNonNull(nifi).awaitDeath();
        } catch (InterruptedException ctrlC) {
            System.out.println("Stopping");
        }
    }

    /** Prints why the command failed, and returns its exit code. */
    int fail(SandboxException failure) {
        lease.keepLogs();
        System.err.println("Error: " + requireNonNullElse(failure.getMessage(), failure));
        System.err.println("The logs are in " + workDir.logs());
        return 1;
    }

    private SandboxException explain(Exception e) throws InterruptedException {
        if (e instanceof SandboxException clear) {
            return clear;
        }
        return nifi != null && nifi.isDying() ? nifi.awaitDeath() : new SandboxException(e.toString(), e);
    }

    /** NiFi goes first, so that no load in progress sees its database vanish. */
    private void stop() throws IOException {
        try (EmbeddedMySql ownMysql = mysql;
                EmbeddedDatabase ownPostgresql = embedded) {
            if (nifi != null) {
                nifi.close();
            }
        }
    }
}
