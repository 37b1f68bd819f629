-- The encoder now runs on onnxruntime, whose vectors differ a little from llama.cpp's.
-- Memory.catch_up makes them again from the text.
UPDATE memories SET vector = NULL;
