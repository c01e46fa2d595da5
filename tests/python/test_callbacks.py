"""Python predicates, signals and threads."""
import gc
import pickle
import random
import signal
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from conceptree import ConceptTreeClassifier

NUMBERS = [str(number) for number in range(2, 200)]


def is_prime(text):
    return int(text) > 1 and all(int(text) % divisor for divisor in range(2, int(text)))


def fit_primes(function=is_prime):
    labels = [is_prime(number) for number in NUMBERS]
    return ConceptTreeClassifier(predicates={"is_prime": function}).fit(NUMBERS, labels)


def test_a_function_is_a_predicate_through_pickle_and_load():
    model = fit_primes()
    assert ["is_prime" in rule.path.lower() for rule in model.rules_] == [True]
    model.save("model.json")
    loaded = ConceptTreeClassifier.load("model.json", predicates={"is_prime": is_prime})
    for copy in model, loaded, pickle.loads(pickle.dumps(model)):
        assert copy.predict(["997", "1001"]).tolist() == [True, False]
    with pytest.raises((ValueError, RuntimeError), match="(?i)is_prime"):
        ConceptTreeClassifier.load("model.json")


def test_a_function_lives_as_long_as_its_model():
    model = fit_primes(lambda text: is_prime(text))
    function = weakref.ref(model.predicates["is_prime"])
    model.set_params(predicates=None)
    gc.collect()
    assert model.predict(["997"])[0]
    del model
    gc.collect()
    assert function() is None


@pytest.mark.parametrize("exception", [KeyError("mine"), KeyboardInterrupt()])
def test_an_exception_comes_back_as_itself(exception):
    def broken(_text):
        raise exception

    with pytest.raises(type(exception)) as caught:
        fit_primes(broken)
    assert caught.value is exception


def test_each_thread_gets_its_own_exception():
    model = fit_primes()

    def complaint(word):
        with pytest.raises(ValueError, match=f"invalid literal.*'{word}'"):
            model.predict([word])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(complaint, [f"x{number}" for number in range(200)]))


def test_another_thread_runs_during_a_fit_and_ctrl_c_stops_it():
    generator = random.Random(1)
    strings = [f"{generator.getrandbits(40):b}" for _ in range(2000)]
    labels = [generator.getrandbits(1) for _ in strings]
    model = ConceptTreeClassifier("paper", depth=12, settings={"learn.search_budget": 1e9})
    ctrl_c = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            ctrl_c.start()
            model.fit(strings, labels)
    finally:
        ctrl_c.cancel()
        signal.signal(signal.SIGINT, before)
    assert caught.traceback[-1].name == "<lambda>"  # the monitor, so the library was still at work
    assert not hasattr(model, "classes_")
    assert fit_primes().rules_
