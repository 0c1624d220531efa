package org.nifitpcdi.sandbox.cli;

import java.io.IOException;
import java.util.Map;
import org.nifitpcdi.sandbox.flow.FlowGroup;
import org.nifitpcdi.sandbox.flow.SandboxParameter;
import org.nifitpcdi.sandbox.watch.Watch;

/** What a command gives its flow to do. */
interface Workload {
    /** Names the work for the user. Only a run with an equal description is resumed. */
    String description();

    /** How many reports the flow gives. */
    int phases();

    /** Readies the input, and returns the parameters that point the flow at it. */
    Map<SandboxParameter, String> prepare(Sandbox sandbox) throws IOException, InterruptedException;

    /** Runs the flow, and returns the result table. */
    default String run(Sandbox sandbox, FlowGroup group, Watch watch) throws IOException, InterruptedException {
        return ResultTable.format(watch.untilEnd());
    }

    /** Follows the result table. */
    String footnote(Sandbox sandbox);

    default boolean loadsPostgresql() {
        return true;
    }

    /** Whether the input grows, so that a run after a successful one has work to do. */
    default boolean isIncremental() {
        return false;
    }
}
