package org.nifitpcdi.join;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.ProcessSessionFactory;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.processor.Failures;
import org.nifitpcdi.processor.Settings;

/**
 * Takes FlowFiles off the queues, and holds those without a partner in a session that is never committed. Left in a
 * queue, one of them could hide a swapped-out partner for good. After a stop or a crash they are all queued again.
 */
final class WaitingRoom {
    private static final int ARRIVALS_PER_TURN = 1_000;

    private final Pairing.Limits limits;
    private Pairing<FlowFile> pairing;
    private @Nullable Holder holder;

    /** When a processor is terminated, NiFi rolls back only the sessions whose factory is still referred to. */
    private record Holder(ProcessSessionFactory factory, ProcessSession session) {}

    record Pair(String key, FlowFile original, FlowFile enrichment) {}

    /** A FlowFile that leaves without being joined, and the attributes that say why. */
    record Refusal(FlowFile flowFile, Problem problem, Map<String, String> attributes) {
        static Refusal of(FlowFile flowFile, @Nullable String key, Problem problem, String message) {
            Map<String, String> attributes = new HashMap<>();
            attributes.put(JoinAttributes.PROBLEM, problem.code());
            attributes.put(JoinAttributes.ERROR, message);
            if (key != null) {
                attributes.put(JoinAttributes.BATCH_KEY, key);
            }
            return new Refusal(flowFile, problem, attributes);
        }
    }

    /**
     * The FlowFiles that one task has to deal with.
     *
     * @param idle whether there was nothing to take
     */
    record Turn(@Nullable Pair pair, List<Refusal> refusals, boolean idle) {}

    WaitingRoom(Pairing.Limits limits) {
        this.limits = limits;
        pairing = new Pairing<>(limits, System::nanoTime);
    }

    /** Takes FlowFiles until a pair is complete, and moves all that leave to the caller's session. */
    synchronized Turn take(ProcessContext context, ProcessSessionFactory factory, ProcessSession target) {
        if (holder == null) {
            holder = new Holder(factory, factory.createSession());
        }
        ProcessSession held = holder.session;
        boolean consistent = false;
        try {
            Turn turn = drain(context, held);
            List<FlowFile> leaving = new ArrayList<>();
            turn.refusals.forEach(refusal -> leaving.add(refusal.flowFile));
            if (turn.pair != null) {
                leaving.addAll(List.of(turn.pair.original, turn.pair.enrichment));
            }
            if (!leaving.isEmpty()) {
                held.migrate(target, leaving);
            }
            consistent = true;
            return turn;
        } finally {
            if (!consistent) {
                clear();
            } else if (pairing.isEmpty()) {
                release();
            }
        }
    }

    synchronized void forget(String key) {
        pairing.forget(key);
    }

    /** Puts all waiting FlowFiles back in their queues. */
    synchronized void clear() {
        pairing = new Pairing<>(limits, System::nanoTime);
        release();
    }

    private void release() {
        Holder released = holder;
        holder = null;
        if (released != null) {
            released.session.rollback();
        }
    }

    private Turn drain(ProcessContext context, ProcessSession held) {
        List<Refusal> refusals = new ArrayList<>();
        Pair pair = null;
        int taken = 0;
        boolean drained = false;
        while (pair == null && !drained && taken < ARRIVALS_PER_TURN) {
            FlowFile flowFile = held.get();
            if (flowFile == null) {
                drained = true;
            } else {
                taken++;
                Pairing.Half<FlowFile> half = identify(context, flowFile, refusals);
                pair = half == null ? null : admit(half, refusals);
            }
        }
        for (Pairing.Half<FlowFile> half :
                pairing.expire(drained ? 0 : held.getQueueSize().getObjectCount())) {
            Role missing = half.role().other();
            Refusal refusal = refuse(
                    half,
                    Problem.TIMEOUT,
                    "got no " + missing + " half within "
                            + context.getProperty(JoinProperties.TIMEOUT).getValue());
            refusal.attributes.put(JoinAttributes.MISSING_ROLE, missing.name());
            refusals.add(refusal);
        }
        return new Turn(pair, refusals, taken == 0);
    }

    private Pairing.@Nullable Half<FlowFile> identify(
            ProcessContext context, FlowFile flowFile, List<Refusal> refusals) {
        Settings settings = new Settings(context, flowFile.getAttributes());
        String key = null;
        try {
            key = settings.required(JoinProperties.BATCH_KEY);
            String text = Objects.requireNonNullElse(settings.optional(JoinProperties.BATCH_ROLE), "");
            Role role = Role.parse(text)
                    .orElseThrow(() -> new IllegalArgumentException(
                            "Batch Role [" + text + "] is neither ORIGINAL nor ENRICHMENT"));
            return new Pairing.Half<>(key, role, flowFile);
        } catch (RuntimeException e) {
            // An expression can fail on an attribute's value in many ways, and a rollback would block the queue.
            pairing.skip();
            Problem problem = key == null ? Problem.MISSING_KEY : Problem.UNKNOWN_ROLE;
            refusals.add(Refusal.of(flowFile, key, problem, Failures.describe(e)));
            return null;
        }
    }

    private @Nullable Pair admit(Pairing.Half<FlowFile> half, List<Refusal> refusals) {
        Pairing.Arrival<FlowFile> arrival = pairing.offer(half);
        switch (arrival.verdict()) {
            case COMPLETES -> {
                FlowFile partner = requireNonNull(arrival.partner()).carrier();
                return half.role() == Role.ORIGINAL
                        ? new Pair(half.key(), half.carrier(), partner)
                        : new Pair(half.key(), partner, half.carrier());
            }
            case REPEATS_WAITING ->
                refusals.add(refuse(half, Problem.REPEATED_HALF, "already has its " + half.role() + " half"));
            case REPEATS_PAIRED ->
                refusals.add(
                        refuse(half, Problem.REPEATED_HALF, "was paired before this " + half.role() + " half came"));
            case OVERFLOWS ->
                refusals.add(refuse(
                        half,
                        Problem.OVERFLOW,
                        "cannot wait for its " + half.role().other() + " half: Maximum Waiting FlowFiles ["
                                + limits.maxWaiting() + "] is reached"));
            case WAITS -> {}
        }
        return null;
    }

    private static Refusal refuse(Pairing.Half<FlowFile> half, Problem problem, String what) {
        return Refusal.of(half.carrier(), half.key(), problem, "Batch [" + half.key() + "] " + what);
    }
}
