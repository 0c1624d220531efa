package org.nifitpcdi.join;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PairingTest {
    private long now;
    private final Pairing<String> pairing = new Pairing<>(new Pairing.Limits(Duration.ofNanos(10), 100, 2), () -> now);

    @Test
    void eachHalfExpiresByItsOwnArrival() {
        offer("a", Role.ORIGINAL);
        now = 5;
        offer("b", Role.ENRICHMENT);

        now = 9;
        assertThat(pairing.expire(0)).isEmpty();
        now = 10;
        assertThat(pairing.expire(0)).map(Pairing.Half::key).containsExactly("a");
        now = 15;
        assertThat(pairing.expire(0)).map(Pairing.Half::key).containsExactly("b");
    }

    @Test
    void anOverdueHalfStillMeetsAPartnerThatWasQueued() {
        offer("a", Role.ORIGINAL);
        now = 1_000;

        assertThat(pairing.expire(2)).isEmpty();
        offer("b", Role.ORIGINAL);
        assertThat(pairing.expire(1)).isEmpty();

        assertThat(offer("a", Role.ENRICHMENT)).isEqualTo(Pairing.Verdict.COMPLETES);
    }

    @Test
    void steadyInputDoesNotPostponeATimeout() {
        offer("a", Role.ORIGINAL);
        now = 10;
        assertThat(pairing.expire(2)).isEmpty();

        offer("b", Role.ORIGINAL);
        assertThat(pairing.expire(2)).isEmpty();
        offer("c", Role.ORIGINAL);

        assertThat(pairing.expire(2)).map(Pairing.Half::key).containsExactly("a");
    }

    @Test
    void onlyTheLatestKeysAreRemembered() {
        IntStream.range(0, 3).forEach(batch -> {
            offer("k" + batch, Role.ORIGINAL);
            offer("k" + batch, Role.ENRICHMENT);
        });

        assertThat(pairing.isEmpty()).isTrue();
        assertThat(offer("k1", Role.ORIGINAL)).isEqualTo(Pairing.Verdict.REPEATS_PAIRED);
        assertThat(offer("k0", Role.ORIGINAL)).isEqualTo(Pairing.Verdict.WAITS);
    }

    private Pairing.Verdict offer(String key, Role role) {
        return pairing.offer(new Pairing.Half<>(key, role, key + role)).verdict();
    }
}
