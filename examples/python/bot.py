import albumd


async def think(history: list[albumd.Message], text: str, photos: list[bytes]) -> str:
    return f"You said: {text} (photos: {len(photos)}, earlier messages: {len(history)})"


async def answer(job: albumd.Job) -> None:
    history = await job.history(20)
    photos = [await file.read() for file in job.files if file.ready]
    await job.reply(await think(history, job.text, photos))


albumd.run(answer, typing=True)
