package org.nifitpcdi.sample.tpcdi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;

/** What the order of the files and the uniqueness of keys rest on, up to scales too large to write in a test. */
class DerivationTest {
    @Property(seed = "1", tries = 300)
    void differentNumbersGiveDifferentWordsAndCodes(
            @ForAll @IntRange(max = 1_000_000) int number, @ForAll @IntRange(min = 1, max = 30_000) int gap) {
        assertThat(Text.word(number)).isNotEqualTo(Text.word(number + gap));
        assertThat(Text.code(number, 4)).isNotEqualTo(Text.code(number + gap, 4));
    }

    @Property(seed = "1", tries = 300)
    void aTradeIsYoungerThanItsAccountAndSecurity(
            @ForAll @DoubleRange(min = 0.01, max = 1000) double scale, @ForAll long seed) {
        Sample sample = new Sample(Path.of("unused"), scale, seed);
        Customers customers = new Customers(sample, new Employees(sample));
        Companies companies = new Companies(sample);
        Trades trades = new Trades(sample, customers, companies);

        Trade trade = trades.trade(sample.dice("test", 0).below(trades.end(Batch.HISTORY)));

        long created = trade.steps().getFirst().moment();
        int account = trade.holding().account();
        int customer = account / CustomerStory.accountId(1, 0);
        assertThat(Visit.HISTORICAL)
                .filteredOn(visit -> customers.moment(customer, visit) < created)
                .flatMap(customers.story(customer)::actionsAt)
                .anyMatch(action -> action.accounts().stream().anyMatch(change -> change.id() == account));
        int company = trade.holding().security() / CompanyStory.SECURITIES;
        assertThat(IntStream.rangeClosed(0, Companies.LAST_QUARTER))
                .anyMatch(quarter -> companies.moment(company, quarter) + 1 < created
                        && !companies.story(company).filingsIn(quarter).isEmpty());
    }

    @Property(seed = "1", tries = 100)
    void theRecordsOfARareStoryEndBeforeTheNextSlot(@ForAll @DoubleRange(min = 0.01, max = 1000) double scale) {
        Sample sample = new Sample(Path.of("unused"), scale, 1);
        Companies companies = new Companies(sample);
        for (int id = 0; id < RareCompanies.STORIES.size(); id++) {
            CompanyStory story = companies.story(id);
            for (int quarter = 0; quarter <= Companies.LAST_QUARTER; quarter++) {
                long room = companies.moment(id + 1, quarter) - companies.moment(id, quarter);
                assertThat(story.filingsIn(quarter)).allMatch(filing -> filing.second() <= room);
            }
        }
    }
}
