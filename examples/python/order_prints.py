"""A worker that orders prints from a lab, which charges for every order, even a repeated one."""

import os

import aiohttp

import albumd

LAB_URL = os.environ["LAB_URL"]


async def order(job: albumd.Job) -> None:
    if "print" not in job.text.lower() or not job.files:
        await job.skip("no order")
        return

    # All that may fail and be repeated comes before `sending`.
    form = aiohttp.FormData({"customer": job.scope.conversation_id})
    for number, file in enumerate(job.files):
        form.add_field("photo", await file.read(), filename=f"photo-{number}")

    async with job.sending(note=f"ordered {len(job.files)} prints"):
        try:
            async with aiohttp.request("POST", LAB_URL, data=form) as response:
                if 400 <= response.status < 500:
                    raise albumd.NotSent(f"the lab answered {response.status}")
                # After any other error the order may stand, so a person is asked.
                response.raise_for_status()
        except aiohttp.ClientConnectorError as error:
            raise albumd.NotSent(error) from error


albumd.run(order)
