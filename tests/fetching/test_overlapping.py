import threading
import time

from smallprint.fetching.overlapping import FETCHES_TO_A_HOST, read_in_order


def in_order(addresses, read, use=lambda _, value: value):
    return list(read_in_order(addresses, str, read, use, fetches_at_once=12, uses_at_once=1))


def test_twelve_hosts_are_asked_at_once_though_one_thread_uses_them():
    together, addresses = threading.Barrier(12), [f"{n}.example" for n in range(12)]
    assert sorted(in_order(addresses, lambda _: together.wait(20))) == list(range(12))


def test_a_slow_host_holds_up_nothing_but_the_output():
    used, busy, most = threading.Event(), set(), []

    def read(address):
        if "slow" in address:
            busy.add(address)
            most.append(len(busy))
            assert used.wait(20)
            time.sleep(0.01)
            busy.remove(address)
        return address

    addresses = [*(f"https://slow.example/{n}" for n in range(30)), "quick.example"]
    assert in_order(addresses, read, lambda _, address: used.set() or address) == addresses
    assert max(most) <= FETCHES_TO_A_HOST
