"""The tests of `albumd.testing`, and through it of the rules that need no server."""

import asyncio
import tempfile
import unittest
from pathlib import Path

from albumd import FileNotReady, InvalidReply, Job, Message, NotSent, TurnStale
from albumd.testing import fake_job
from albumd.v1.album_pb2 import AUTHOR_BOT, AUTHOR_CUSTOMER, MEDIA_STATE_FAILED


async def send(job: Job) -> None:
    async with job.sending(note="ordered"):
        pass


ANSWERS = [lambda job: job.reply("yes"), send, lambda job: job.skip("only thanks")]


class FakeJobTest(unittest.IsolatedAsyncioTestCase):
    async def test_a_handler_reads_what_it_was_given(self) -> None:
        own = Message(text="c", author=AUTHOR_BOT)
        job = fake_job(
            text="how much?", files=[b"one", b""], history=["a", "b", own], workspace="shop"
        )
        self.assertIsInstance(job, Job)
        self.assertEqual((job.text, job.workspace), ("how much?", "shop"))
        self.assertEqual([await file.read() for file in job.files], [b"one", b""])
        history = [(message.text, message.author) for message in await job.history(2)]
        self.assertEqual(history, [("b", AUTHOR_CUSTOMER), ("c", AUTHOR_BOT)])

    async def test_what_a_handler_does_is_recorded_and_no_task_is_left(self) -> None:
        job = fake_job(files=[b"theirs"])
        job.typing()
        await job.typing()
        await job.pause(60)
        with tempfile.NamedTemporaryFile() as local:
            local.write(b"local")
            local.flush()
            files = [b"ours", Path(local.name), "https://example.com/a.png", *job.files]
            await job.reply("yes", files=files, quote=job.messages[0], provider_json={"a": "é"})
        await job.pause(0)

        [reply] = job.replies
        self.assertEqual(reply.text, "yes")
        self.assertEqual((reply.quote_message_id, reply.provider_json), ("message", '{"a":"é"}'))
        contents = [getattr(file, file.WhichOneof("content")) for file in reply.files]
        self.assertEqual(contents, [b"ours", b"local", "https://example.com/a.png", "file-0"])
        self.assertEqual(reply.files[1].file_name, Path(local.name).name)
        self.assertEqual((job.showed_typing, job.pauses), (True, [60, 0]))
        self.assertFalse(job.stale.is_set())
        self.assertEqual(asyncio.all_tasks(), {asyncio.current_task()})

    async def test_a_job_has_one_answer(self) -> None:
        for at, first in enumerate(ANSWERS):
            job = fake_job(text="hello")
            await first(job)
            for second in ANSWERS:
                with self.assertRaisesRegex(RuntimeError, "a job has one reply"):
                    await second(job)
            recorded = [[reply.text for reply in job.replies], job.sends, job.skips]
            self.assertEqual(recorded.pop(at), [["yes"], ["ordered"], ["only thanks"]][at])
            self.assertEqual(recorded, [[], []])

    async def test_a_reply_may_follow_an_act_that_did_not_happen(self) -> None:
        job = fake_job(text="hello")
        with self.assertRaises(NotSent):
            async with job.sending():
                with self.assertRaisesRegex(RuntimeError, "a job has one reply"):
                    await job.reply("inside")
                raise NotSent("the lab is closed")
        await job.reply("sorry")
        self.assertEqual((len(job.replies), job.sends), (1, []))

    async def test_a_reply_past_a_limit_is_refused_and_one_at_the_limits_is_taken(self) -> None:
        job = fake_job(text="hello")
        for words, arguments in [
            ("a text or a file", {"text": " \n"}),
            ("64 KiB", {"text": "é" * (32 << 10) + "!"}),
            ("64 KiB", {"text": "yes", "provider_json": {"a": "b" * (64 << 10)}}),
            ("10 files", {"files": [b"a"] * 11}),
            ("empty file", {"files": [b""]}),
            ("32 MiB", {"files": [bytes(32 << 20), b"a"]}),
            ("as a Path", {"files": [__file__]}),
            ("as a Path", {"files": [f"file://{__file__}"]}),
        ]:
            with self.assertRaisesRegex(InvalidReply, words):
                await job.reply(**arguments)
        for arguments in [{"text": None}, {"files": b"no list"}, {"provider_json": "{}"}]:
            with self.assertRaises(TypeError):
                await job.reply(**arguments)
        await job.reply("é" * (32 << 10), files=[bytes(3 << 20)] * 9 + [bytes(5 << 20)])
        self.assertEqual(len(job.replies), 1)

    async def test_a_file_that_is_not_ready_is_neither_read_nor_sent(self) -> None:
        job = fake_job(files=[b"lost"])
        job.files[0].attachment.state = MEDIA_STATE_FAILED
        for attempt in [job.files[0].read(), job.reply(files=job.files)]:
            with self.assertRaises(FileNotReady):
                await attempt

    async def test_a_stale_turn_takes_only_a_reply_that_insists(self) -> None:
        for answer in ANSWERS[:2]:
            job = fake_job(text="hello")
            job.make_stale()
            with self.assertRaisesRegex(TurnStale, "CUSTOMER_WROTE"):
                await answer(job)
            self.assertEqual((job.replies, job.sends, job.lease_lost.is_set()), ([], [], True))
        job = fake_job(text="hello")
        job.make_stale()
        await job.reply("yes", even_if_stale=True)
        self.assertEqual((len(job.replies), job.stale.is_set()), (1, True))


if __name__ == "__main__":
    unittest.main()
